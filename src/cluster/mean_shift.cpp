#include "cluster/mean_shift.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "base/lists.hpp"
#include "base/random.hpp"
#include "cluster/checks.hpp"
#include "cluster/kd_tree.hpp"

namespace cellproof {
namespace {

/// Holds the sum of each node, so that only the nodes on the rim of the kernel are opened.
class Climber {
public:
    Climber(const Points& points, const MeanShiftOptions& options)
        : tree_(points),
          options_(options),
          dimensions_(points.dimensions()),
          sums_(tree_.nodes().size() * dimensions_) {
        for (int index = 0; index < tree_.nodes().size(); ++index) {
            const KdTree::Node& node = tree_.nodes()[index];
            for (int place = node.begin; place < node.end; ++place) {
                add(tree_.row(place), sums_.data() + index * dimensions_);
            }
        }
    }

    /// Moves `position` to its mode, and returns the number of points under the kernel there.
    int climb(float* position) const {
        std::vector<double> sum(dimensions_);
        int count = 0;
        for (int iteration = 0; iteration <= options_.maxIterations; ++iteration) {
            count = sumAround(position, sum);
            if (count == 0) break;
            double moved = 0;
            for (int axis = 0; axis < dimensions_; ++axis) {
                const auto mean = static_cast<float>(sum[axis] / count);
                moved += (mean - position[axis]) * (mean - position[axis]);
                position[axis] = mean;
            }
            if (std::sqrt(moved) <= 1e-3 * options_.bandwidth) break;
        }
        return count;
    }

private:
    template <typename Number>
    void add(const Number* row, double* sum) const {
#pragma clang loop vectorize(disable)  // Rows are short.
        for (int axis = 0; axis < dimensions_; ++axis) sum[axis] += row[axis];
    }

    int sumAround(const float* position, std::vector<double>& sum) const {
        const auto limit = static_cast<float>(options_.bandwidth * options_.bandwidth);
        std::ranges::fill(sum, 0);
        int count = 0;
        tree_.search(
            position,
            [&](int node, float distance) {
                if (distance > limit) return false;
                if (tree_.toFarCorner(position, node) > limit) return true;
                add(sums_.data() + node * dimensions_, sum.data());
                count += tree_.nodes()[node].end - tree_.nodes()[node].begin;
                return false;
            },
            [&](int place, float distance) {
                if (distance > limit) return;
                add(tree_.row(place), sum.data());
                ++count;
            });
        return count;
    }

    KdTree tree_;
    MeanShiftOptions options_;
    int dimensions_;
    std::vector<double> sums_;
};

/// Keeps modes from the densest down, unless a kept one is within the bandwidth.
Points distinctModes(const Points& modes, const std::vector<int>& counts, double bandwidth, const Task& task) {
    std::vector<int> order = allPlaces(modes.count());
    std::ranges::sort(order, [&](int a, int b) {
        if (counts[a] != counts[b]) return counts[a] > counts[b];
        return std::lexicographical_compare(modes.row(b), modes.row(b + 1), modes.row(a), modes.row(a + 1));
    });

    const KdTree tree(modes);
    const auto limit = static_cast<float>(bandwidth * bandwidth);
    std::vector<bool> covered(modes.count());
    std::vector<int> kept;
    for (const int mode : order) {
        if (covered[mode]) continue;
        if (kept.size() % 256 == 0) task.report(0);
        kept.push_back(mode);
        tree.search(
            modes.row(mode), [&](int, float distance) { return distance <= limit; },
            [&](int place, float distance) {
                if (distance <= limit) covered[tree.pointAt(place)] = true;
            });
    }
    return modes.select(kept);
}

}  // namespace

MeanShiftOptions suggestMeanShift(const Points& points, int clusters, const Task& task) {
    requireFinite(points);
    // The share that a radius holds is the same in a sample.
    const Points sample = points.select(Random(Seed{}).sample(points.count(), 4000));
    const std::vector<double> radii =
        sampledRadii(sample, std::max(2, sample.count() / std::max(clusters, 1) / 2), task);
    const double total = std::accumulate(radii.begin(), radii.end(), 0.0);
    return total > 0 ? MeanShiftOptions{.bandwidth = total / static_cast<double>(radii.size())} : MeanShiftOptions{};
}

Partition meanShift(const Points& points, const MeanShiftOptions& options, const Task& task) {
    requireAtMostPoints("Mean shift", points, mostShiftedPoints);
    requireFinite(points);
    requirePositive("The bandwidth", options.bandwidth);

    const Climber climber(points, options);
    Points modes = points;
    std::vector<int> counts(points.count());
    task.part(0, 0.95).forEachBlock(points.count(), 32, [&](int begin, int end, int) {
        for (int point = begin; point < end; ++point) counts[point] = climber.climb(modes.row(point));
    });
    const Points centres = distinctModes(modes, counts, options.bandwidth, task.quiet());
    return numberBySize(nearestOf(centres, points, task.part(0.95, 1)));
}

}  // namespace cellproof
