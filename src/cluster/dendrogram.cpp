#include "cluster/dendrogram.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <span>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "cluster/checks.hpp"
#include "cluster/links.hpp"

namespace cellproof {
namespace {

/// Rows with mean 0 and length 1. A constant row becomes zeros, and so correlates with nothing.
Points standardised(const Points& points) {
    Points result(points.count(), points.dimensions());
    for (int point = 0; point < points.count(); ++point) {
        const std::span row(points.row(point), points.dimensions());
        const double mean = std::accumulate(row.begin(), row.end(), 0.0) / points.dimensions();
        double squares = 0;
        for (const float value : row) squares += (value - mean) * (value - mean);
        if (squares == 0) continue;
        const double scale = 1 / std::sqrt(squares);
        for (int i = 0; i < row.size(); ++i) result.row(point)[i] = static_cast<float>((row[i] - mean) * scale);
    }
    return result;
}

/// Manhattan or Chebyshev.
float distanceByAxes(const float* a, const float* b, int stride, Distance distance) {
    Float4 total{};
    for (int i = 0; i < stride; i += simdWidth) {
        const Float4 gap = __builtin_elementwise_abs(load4(a + i) - load4(b + i));
        total = distance == Distance::manhattan ? total + gap : (gap > total ? gap : total);
    }
    return distance == Distance::manhattan ? sum4(total) : std::max({total[0], total[1], total[2], total[3]});
}

std::array<float, 4> distancesToFour(const float* a, const FourRows& rows, int stride, Distance distance) {
    std::array<float, 4> found{};
    if (distance != Distance::euclidean && distance != Distance::correlation) {
        std::ranges::transform(rows, found.begin(),
                               [&](const float* b) { return distanceByAxes(a, b, stride, distance); });
        return found;
    }
    std::ranges::transform(squaredDistances(a, rows, stride), rows, found.begin(), [&](float squared, const float* b) {
        if (distance == Distance::euclidean) return std::sqrt(squared);
        // For rows of length 1 this is 1 − r, without the cancellation that loses small distances. A constant row is
        // zeros, so it lies at 0 or 1, and rows without correlation lie at 2.
        const bool mayBeUnrelated = std::abs(squared - std::round(squared)) < 1e-3F;
        return mayBeUnrelated && dot(a, b, stride) == 0 ? 1 : squared / 2;
    });
    return found;
}

/// The distance of every pair, held once.
class PairDistances {
public:
    PairDistances(const Points& points, Distance distance, const Task& task) : values_(rowStart(points.count())) {
        task.forEachBlock(points.count(), 32, [&](int begin, int end, int) {
            for (int first = 0; first < end; first += 4) {
                const FourRows rows = points.fourRows(first);
                for (int a = std::max(begin, first + 1); a < end; ++a) {
                    const std::array<float, 4> found = distancesToFour(points.row(a), rows, points.stride(), distance);
                    std::copy_n(found.begin(), std::min(4, a - first), &(*this)(a, first));
                }
            }
        });
    }

    float& operator()(int a, int b) { return values_[rowStart(std::max(a, b)) + std::min(a, b)]; }

    /// The distance and number of the first nearest of the ascending `groups`, if it beats `best`.
    /// A function of its own, because one that is running is not replaced by its optimised version.
    [[gnu::noinline]] std::pair<float, int> nearest(int tip, std::span<const int> groups,
                                                    std::pair<float, int> best) const {
        const auto own = std::ranges::lower_bound(groups, tip);
        const float *row = values_.data() + rowStart(tip), *column = values_.data() + tip;
        for (const int group : std::span(groups.begin(), own)) {
            if (row[group] < best.first) best = {row[group], group};
        }
        for (const int group : std::span(own + 1, groups.end())) {
            if (column[rowStart(group)] < best.first) best = {column[rowStart(group)], group};
        }
        return best;
    }

private:
    static std::size_t rowStart(std::size_t row) { return row * (row - 1) / 2; }

    std::vector<float> values_;
};

/// Lance and Williams's distance from a third group to the union of groups a and b.
struct Union {
    Linkage linkage;
    double sizeA;
    double sizeB;
    double height;

    double distanceTo(double toA, double toB, double size) const {
        if (linkage == Linkage::single) return std::min(toA, toB);
        if (linkage == Linkage::complete) return std::max(toA, toB);
        if (linkage == Linkage::average) return (sizeA * toA + sizeB * toB) / (sizeA + sizeB);
        const double squares = (size + sizeA) * toA * toA + (size + sizeB) * toB * toB - size * height * height;
        return std::sqrt(squares / (size + sizeA + sizeB));
    }
};

/// Puts its distances in the place of the second group's.
[[gnu::noinline]] void measureUnion(PairDistances& distances, const Union& joined, std::pair<int, int> pair,
                                    std::span<const int> groups, std::span<const int> sizes) {
    const auto [a, b] = pair;
    for (const int group : groups) {
        if (group == b) continue;
        float& toB = distances(b, group);
        toB = static_cast<float>(joined.distanceTo(distances(a, group), toB, sizes[group]));
    }
}

/// Follows nearest neighbours until two groups are each other's, and joins those. A group goes by its last point.
std::vector<Link> chainLinks(PairDistances& distances, int count, Linkage linkage, const Task& task) {
    std::vector<int> groups = allPlaces(count);
    std::vector<int> sizes(count, 1);
    std::vector<int> chain;
    std::vector<Link> links;
    while (groups.size() > 1) {
        if (chain.empty()) chain.push_back(groups.front());
        const int tip = chain.back();
        // The group before the tip wins ties, or the chain could go round in a circle.
        const int previous = chain.size() > 1 ? chain[chain.size() - 2] : -1;
        const float toPrevious = previous < 0 ? std::numeric_limits<float>::infinity() : distances(tip, previous);
        const auto [height, nearest] = distances.nearest(tip, groups, {toPrevious, previous});
        if (nearest != previous) {
            chain.push_back(nearest);
            continue;
        }

        chain.resize(chain.size() - 2);
        const auto [a, b] = std::minmax(tip, previous);
        const Union joined{linkage, static_cast<double>(sizes[a]), static_cast<double>(sizes[b]), height};
        groups.erase(std::ranges::lower_bound(groups, a));
        measureUnion(distances, joined, {a, b}, groups, sizes);
        sizes[b] += sizes[a];
        links.push_back({a, b, height});
        if (links.size() % 64 == 0) task.report(static_cast<double>(links.size()) / count);
    }
    task.report(1);
    return links;
}

}  // namespace

Dendrogram linkPoints(const Points& points, Linkage linkage, Distance distance, const Task& task) {
    requireAtMostPoints("Agglomerative clustering", points, mostLinkedPoints);
    requireFinite(points);
    if (linkage == Linkage::ward && distance != Distance::euclidean) {
        throw InputError("Ward linkage needs Euclidean distance. Choose that, or another linkage.");
    }
    PairDistances distances(distance == Distance::correlation ? standardised(points) : points, distance,
                            task.part(0, 0.5));
    return dendrogramOf(chainLinks(distances, points.count(), linkage, task.part(0.5, 1)));
}

Partition cutDendrogram(const Dendrogram& dendrogram, int clusters, int minSize) {
    requireAtLeast("The number of clusters", clusters, 1);
    requireAtLeast("The minimum cluster size", minSize, 1);
    const int count = static_cast<int>(dendrogram.size()) + 1;
    const auto isLarge = [&](int node) { return (node < count ? 1 : dendrogram[node - count].size) >= minSize; };

    int kept = count - 1;
    int large = isLarge(count + kept - 1);
    const auto goesOn = [&](int groups) {
        return groups < clusters || (large < clusters && groups < (count - 1.0) / minSize);
    };
    while (kept > 0 && goesOn(count - kept)) {
        --kept;
        large += isLarge(dendrogram[kept].left) + isLarge(dendrogram[kept].right) - isLarge(count + kept);
    }

    std::vector<int> topOf = allPlaces(count + kept);
    for (int merge = kept - 1; merge >= 0; --merge) {
        topOf[dendrogram[merge].left] = topOf[dendrogram[merge].right] = topOf[count + merge];
    }
    topOf.resize(count);
    for (int& top : topOf) top = isLarge(top) ? top : unassigned;
    return numberBySize(topOf);
}

std::vector<int> leafOrder(const Dendrogram& dendrogram) {
    const int count = static_cast<int>(dendrogram.size()) + 1;
    std::vector<int> order;
    std::vector<int> pending{2 * count - 2};
    while (!pending.empty()) {
        const int node = pending.back();
        pending.pop_back();
        if (node < count) {
            order.push_back(node);
        } else {
            pending.push_back(dendrogram[node - count].right);
            pending.push_back(dendrogram[node - count].left);
        }
    }
    return order;
}

}  // namespace cellproof
