#include "embed/neighbours.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/lists.hpp"
#include "embed/neighbour_descent.hpp"
#include "embed/shortlist.hpp"

namespace cellproof {
namespace {

constexpr int checkedPoints = 256;

/// Of each round. Narrow rounds are cheap, and give the wide ones good links to follow.
constexpr std::array roundBreadths{1.0, 1.0, 1.5, 3.0, 4.5, 7.0, 10.0, 15.0};

/// In points × breadth, after which no wide round begins. Among a million noisy cells, the last true neighbours take
/// minutes to find, and are barely nearer than those found instead.
constexpr double mostSearchWork = 4e6;

/// A list for each of `centres`.
Neighbours exactNeighbours(const Points& points, std::span<const int> centres, int k, const Task& task) {
    // Several centres pass over a stretch of points while it is in the cache.
    constexpr int together = 16;
    constexpr int stretch = 128;
    const std::vector<int> all = allPlaces(points.count());
    Neighbours found(static_cast<int>(centres.size()), k);
    task.forEachBlock(found.points, together, [&](int begin, int end, int) {
        std::vector<Shortlist> lists(end - begin, Shortlist(points));
        for (int i = begin; i < end; ++i) lists[i - begin].start(points.row(centres[i]), k);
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

/// Judged by distance, because either of two tied points is right.
double recallOf(const Neighbours& found, const Neighbours& truth) {
    double hits = 0;
    for (int i = 0; i < truth.points; ++i) {
        for (const Neighbour& neighbour : found.of(i)) {
            hits += neighbour.squaredDistance <= truth.of(i).back().squaredDistance;
        }
    }
    return hits / static_cast<double>(truth.lists.size());
}

Neighbours approximateNeighbours(const Points& points, int k, const NeighbourOptions& options, const Task& task) {
    const std::vector<int> sample = Random(options.seed.stream("check")).sample(points.count(), checkedPoints);
    const Neighbours truth = exactNeighbours(points, sample, k, task.part(0, 0.04));
    NeighbourDescent descent(points, k, options.seed, task.part(0.04, 0.2));
    double recall = 0;
    double progress = 0.2;
    double work = 0;
    for (const double breadth : roundBreadths) {
        work += breadth * points.count();
        if (recall >= options.recall || (breadth > 2 && work > mostSearchWork)) break;
        const double from = std::exchange(progress, progress + 0.35 * (1 - progress));
        descent.improve(breadth, task.part(from, progress));
        recall = recallOf(descent.listsOf(sample, task.quiet()), truth);
    }
    Neighbours found = descent.listsOf(allPlaces(points.count()), task.part(progress, 1));
    found.recall = recall;
    return found;
}

}  // namespace

Neighbours nearestNeighbours(const Points& points, const NeighbourOptions& options, const Task& task) {
    const int k = std::min(options.k, points.count() - 1);
    if (k <= 0) return {points.count(), 0};
    if (points.count() <= options.exactUpTo) return exactNeighbours(points, allPlaces(points.count()), k, task);
    return approximateNeighbours(points, k, options, task);
}

}  // namespace cellproof
