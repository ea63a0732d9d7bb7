#include "cluster/kmeans.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <mutex>
#include <span>
#include <string>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cluster/grid.hpp"
#include "cluster/lloyd.hpp"
#include "cluster/seeding.hpp"

namespace cellproof {
namespace {

/// The points that each start takes as its first centres.
using Seedings = std::vector<std::vector<int>>;

void validate(const Points& points, int fromK, int toK, const KMeansOptions& options) {
    if (fromK < 1) throw InputError("k must be at least 1, not " + withCommas(fromK) + ".");
    if (toK < fromK) {
        throw InputError("The last k, " + withCommas(toK) + ", is below the first, " + withCommas(fromK) + ".");
    }
    if (points.count() < toK) {
        throw InputError("Cannot make " + countOf(toK, "cluster") + " from " + countOf(points.count(), "cell") +
                         ". Choose a smaller k.");
    }
    if (options.starts < 1) throw InputError("k-means needs at least 1 start, not " + withCommas(options.starts) + ".");
    for (int point = 0; point < points.count(); ++point) {
        // The factor leaves room for the distance between two points.
        if (!std::isfinite(8 * dot(points.row(point), points.row(point), points.stride()))) {
            throw InputError("Cell " + withCommas(point + 1) + " has a coordinate that is too large or not a number.");
        }
    }
}

/// Seeds the largest k, up to `toK`, that draws as many candidates as `k`. Smaller values use a prefix.
Seedings seedStarts(const Points& points, int k, int toK, const KMeansOptions& options, const Task& task) {
    SeedingOptions seeding{.centres = k, .candidates = candidatesFor(k)};
    while (seeding.centres < toK && candidatesFor(seeding.centres + 1) == seeding.candidates) ++seeding.centres;

    Seedings seedings(options.starts);
    task.forEach(options.starts, [&](std::size_t start, int) {
        seedings[start] = seedCentres(points, seeding, options.seed.stream(start));
    });
    return seedings;
}

KMeansResult bestStart(const Points& points, const Grid& grid, const Seedings& seedings, std::size_t k,
                       const LloydOptions& options, const Task& task) {
    std::mutex mutex;
    LloydResult best{.inertia = std::numeric_limits<double>::infinity()};
    std::size_t winner = 0;
    task.forEach(seedings.size(), [&](std::size_t start, int) {
        const std::span<const int> seeds = seedings[start];
        LloydResult result = lloyd(points, grid, points.select(seeds.first(std::min(k, seeds.size()))), options);
        const std::lock_guard lock(mutex);
        if (std::pair(result.inertia, start) < std::pair(best.inertia, winner)) {
            best = std::move(result);
            winner = start;
        }
    });
    return {numberBySize(best.centreOf), best.inertia, best.iterations};
}

/// Time grows roughly in proportion to k.
double workBelow(int k) {
    return 0.5 * k * (k - 1);
}

}  // namespace

KMeansResult kmeans(const Points& points, const KMeansOptions& options, const Task& task) {
    return std::move(kmeansSweep(points, options.clusters, options.clusters, options, task).front());
}

std::vector<KMeansResult> kmeansSweep(const Points& points, int fromK, int toK, const KMeansOptions& options,
                                      const Task& task) {
    validate(points, fromK, toK, options);
    const Grid grid(points);
    const LloydOptions stopping{options.maxIterations, options.tolerance * grid.meanVariance()};
    const auto shareBelow = [&](int k) {
        return (workBelow(k) - workBelow(fromK)) / (workBelow(toK + 1) - workBelow(fromK));
    };

    std::vector<KMeansResult> results;
    Seedings seedings;
    for (int k = fromK; k <= toK; ++k) {
        const Task step = task.part(shareBelow(k), shareBelow(k + 1));
        const bool reseed = k == fromK || candidatesFor(k) != candidatesFor(k - 1);
        const double seedingShare = reseed ? 0.4 : 0;
        if (reseed) seedings = seedStarts(points, k, toK, options, step.part(0, seedingShare));
        results.push_back(bestStart(points, grid, seedings, k, stopping, step.part(seedingShare, 1)));
    }
    return results;
}

}  // namespace cellproof
