#include "embed/neighbours.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "embed/projection_tree.hpp"
#include "embed/shortlist.hpp"

namespace cellproof {
namespace {

constexpr int trees = 4;
constexpr int linksEachWay = 20;
constexpr int checkedPoints = 256;
constexpr int mostRounds = 8;

std::vector<int> firstNumbers(int count) {
    std::vector<int> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

/// A list for each of `centres`.
Neighbours exactNeighbours(const Points& points, std::span<const int> centres, int k, const Task& task) {
    // Several centres pass over a stretch of points while it is in the cache.
    constexpr int together = 16;
    constexpr int stretch = 128;
    const std::vector<int> all = firstNumbers(points.count());
    Neighbours found(static_cast<int>(centres.size()), k);
    task.forEachBlock(found.points, together, [&](int begin, int end, int) {
        std::vector<Shortlist> lists(end - begin, Shortlist(points));
        for (int i = begin; i < end; ++i) lists[i - begin].start(centres[i], k);
        for (int from = 0; from < points.count(); from += stretch) {
            const int to = std::min(from + stretch, points.count());
            for (int i = begin; i < end; ++i) {
                const auto at = [&](int point) { return all.data() + std::clamp(point, from, to); };
                lists[i - begin].offer(std::span(at(from), at(centres[i])));
                lists[i - begin].offer(std::span(at(centres[i] + 1), at(to)));
            }
        }
        for (int i = begin; i < end; ++i) lists[i - begin].copyNearest(found.of(i));
    });
    return found;
}

/// Improves one point's list with candidates that may repeat.
class Search {
public:
    explicit Search(const Points& points) : list(points), metBy_(points.count(), -1) {}

    /// Once for each centre. Places of `known` that are still empty have an infinite distance.
    void start(int centre, int capacity, std::span<const Neighbour> known) {
        list.start(centre, capacity);
        metBy_[centre] = centre_ = centre;
        for (const Neighbour& neighbour : known) {
            if (neighbour.squaredDistance == INFINITY) break;
            metBy_[neighbour.point] = centre;
            list.offer(neighbour);
        }
    }

    void meet(std::span<const int> candidates) {
        if (fresh_.size() < candidates.size()) fresh_.resize(candidates.size());
        const int centre = centre_;
        std::size_t count = 0;
        for (const int point : candidates) {
            fresh_[count] = point;
            count += metBy_[point] != centre;
            metBy_[point] = centre;
        }
        list.offer(std::span(fresh_).first(count));
    }

    Shortlist list;

private:
    std::vector<int> metBy_;
    std::vector<int> fresh_;
    int centre_ = -1;
};

Neighbours nearestInLeaves(const Points& points, int k, Seed seed, const Task& task) {
    std::vector<ProjectionTree> forest(trees);
    task.part(0, 0.4).forEach(trees, [&](std::size_t tree, int) {
        forest[tree] = projectionTree(points, std::max(k + 1, 32), seed.stream(tree), task.quiet());
    });
    Neighbours found(points.count(), k);
    std::ranges::fill(found.lists, Neighbour{INFINITY, 0});
    for (int tree = 0; tree < trees; ++tree) {
        std::vector<Search> searches(task.threads(), Search(points));
        const Task part = task.part(0.4, 1).part(1.0 * tree / trees, (tree + 1.0) / trees);
        part.forEach(forest[tree].leaves(), [&](std::size_t index, int thread) {
            const std::span<const int> leaf = forest[tree].leaf(static_cast<int>(index));
            Search& search = searches[thread];
            for (const int point : leaf) {
                search.start(point, k, found.of(point));
                search.meet(leaf);
                search.list.copyNearest(found.of(point));
            }
        });
    }
    return found;
}

/// Where a search can go from each point: to its nearest neighbours, and to those that rank it highest. Without the
/// latter, few paths lead to an outlying point.
class Links {
public:
    explicit Links(const Neighbours& found)
        : links_(static_cast<std::size_t>(found.points) * room), counts_(found.points) {
        const int ranks = std::min(found.k, linksEachWay);
        for (int point = 0; point < found.points; ++point) {
            for (const Neighbour& neighbour : found.of(point).first(ranks)) add(point, neighbour.point);
        }
        for (int rank = 0; rank < ranks; ++rank) {
            for (int point = 0; point < found.points; ++point) {
                const auto [squared, other] = found.of(point)[rank];
                if (counts_[other] < room && found.of(other)[ranks - 1] < Neighbour{squared, point}) add(other, point);
            }
        }
    }

    std::span<const int> of(int point) const { return std::span(links_).subspan(startOf(point), counts_[point]); }

private:
    static constexpr int room = 2 * linksEachWay;
    static std::size_t startOf(int point) { return static_cast<std::size_t>(point) * room; }
    void add(int from, int to) { links_[startOf(from) + counts_[from]++] = to; }

    std::vector<int> links_;
    std::vector<int> counts_;
};

/// Each point follows links from the `beam` nearest points that it knows, until those no longer change.
void searchGraph(const Points& points, int beam, Neighbours& found, const Task& task) {
    const Links links(found);
    std::vector<Search> searches(task.threads(), Search(points));
    task.forEachBlock(points.count(), 256, [&](int begin, int end, int thread) {
        Search& search = searches[thread];
        for (int point = begin; point < end; ++point) {
            search.start(point, beam, found.of(point));
            for (int via = point; via >= 0; via = search.list.explore()) search.meet(links.of(via));
            search.list.copyNearest(found.of(point));
        }
    });
}

/// Judged by distance, because either of two tied points is right.
double recallOf(const Neighbours& found, std::span<const int> sample, const Neighbours& truth) {
    double hits = 0;
    for (int i = 0; i < truth.points; ++i) {
        for (const Neighbour& neighbour : found.of(sample[i]).first(truth.k)) {
            hits += neighbour.squaredDistance <= truth.of(i).back().squaredDistance;
        }
    }
    return hits / static_cast<double>(truth.lists.size());
}

Neighbours approximateNeighbours(const Points& given, int k, const NeighbourOptions& options, const Task& task) {
    // With near points close in memory, one search finds in the cache what the last one read.
    const std::vector<int> order = projectionTree(given, 16, options.seed.stream("order"), task.part(0, 0.03)).order;
    const Points points = given.select(order);
    const std::vector<int> sample = Random(options.seed.stream("check")).sample(points.count(), checkedPoints);
    const Neighbours truth = exactNeighbours(points, sample, k, task.part(0.03, 0.07));

    const int kept = std::min(std::max(k, linksEachWay), points.count() - 1);
    Neighbours found = nearestInLeaves(points, kept, options.seed.stream("trees"), task.part(0.07, 0.2));
    double recall = 0;
    double progress = 0.2;
    for (int round = 0, beam = kept; round < mostRounds && recall < options.recall; ++round, beam += beam / 2) {
        const double from = std::exchange(progress, progress + 0.45 * (1 - progress));
        searchGraph(points, beam, found, task.part(from, progress));
        recall = recallOf(found, sample, truth);
    }

    Neighbours result(points.count(), k);
    result.exact = false;
    result.recall = recall;
    for (int point = 0; point < points.count(); ++point) {
        const std::span<Neighbour> list = result.of(order[point]);
        for (int i = 0; i < k; ++i) list[i] = {found.of(point)[i].squaredDistance, order[found.of(point)[i].point]};
        std::sort(list.begin(), list.end());
    }
    return result;
}

}  // namespace

Neighbours nearestNeighbours(const Points& points, const NeighbourOptions& options, const Task& task) {
    const int k = std::min(options.k, points.count() - 1);
    if (k <= 0) return {points.count(), 0};
    if (points.count() <= options.exactUpTo) return exactNeighbours(points, firstNumbers(points.count()), k, task);
    return approximateNeighbours(points, k, options, task);
}

}  // namespace cellproof
