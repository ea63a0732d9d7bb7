#include "cluster/kmeans.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cluster/extend.hpp"
#include "cluster/grid.hpp"
#include "cluster/kmeans_search.hpp"
#include "cluster/lloyd.hpp"
#include "cluster/seeding.hpp"

namespace cellproof {
namespace {

/// The points that each start takes as its first centres.
using Seedings = std::vector<std::vector<int>>;

void checkRun(const Points& points, int fromK, int toK, const KMeansOptions& options) {
    if (fromK < 1) throw InputError("k must be at least 1, not " + withCommas(fromK) + ".");
    if (toK < fromK) {
        throw InputError("The last k, " + withCommas(toK) + ", is below the first, " + withCommas(fromK) + ".");
    }
    if (points.count() < toK) {
        throw InputError("Cannot make " + countOf(toK, "cluster") + " from " + countOf(points.count(), "cell") +
                         ". Choose a smaller k.");
    }
    if (options.starts < 1) throw InputError("k-means needs at least 1 start, not " + withCommas(options.starts) + ".");
}

void checkCoordinates(const Points& points) {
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
        LloydOptions own = options;
        std::unique_lock lock(mutex);
        own.inertiaToBeat = best.inertia;
        lock.unlock();
        LloydResult result = lloyd(points, grid, points.select(seeds.first(std::min(k, seeds.size()))), own);
        lock.lock();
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

std::vector<KMeansResult> sweepPlainly(const Points& points, const Grid& grid, int fromK, int toK,
                                       const KMeansOptions& options, const Task& task) {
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

}  // namespace

KMeansResult kmeans(const Points& points, const KMeansOptions& options, const Task& task) {
    return std::move(kmeansRuns(points, std::span(&options, 1), task).front());
}

std::vector<KMeansResult> kmeansRuns(const Points& points, std::span<const KMeansOptions> runs, const Task& task) {
    if (runs.empty()) return {};
    for (const KMeansOptions& run : runs) checkRun(points, run.clusters, run.clusters, run);
    checkCoordinates(points);
    const bool condensed = runs.front().search == KMeansSearch::condensed;
    if (const int learning = runs.front().learningPoints; condensed && learning < points.count()) {
        const Points first = points.stretch(0, learning);
        return extendKMeans(points, first, kmeansRuns(first, runs, task.part(0, 0.5)), task.part(0.5, 1));
    }
    const Grid grid(points);
    auto found =
        condensed ? searchCondensed(points, grid, runs, task) : std::vector<std::optional<KMeansResult>>(runs.size());

    std::vector<KMeansResult> results;
    const double share = 1.0 / static_cast<double>(runs.size());
    for (int i = 0; i < std::ssize(runs); ++i) {
        const int k = runs[i].clusters;
        const Task part = condensed ? task.quiet() : task.part(i * share, (i + 1) * share);
        results.push_back(std::move(found[i] ? *found[i] : sweepPlainly(points, grid, k, k, runs[i], part).front()));
    }
    return results;
}

std::vector<KMeansResult> kmeansSweep(const Points& points, int fromK, int toK, const KMeansOptions& options,
                                      const Task& task) {
    checkRun(points, fromK, toK, options);
    if (options.search == KMeansSearch::plain) {
        checkCoordinates(points);
        return sweepPlainly(points, Grid(points), fromK, toK, options, task);
    }
    // The longest runs go first, so that the threads finish together.
    std::vector runs(toK - fromK + 1, options);
    for (int i = 0; i < std::ssize(runs); ++i) runs[i].clusters = toK - i;
    std::vector<KMeansResult> results = kmeansRuns(points, runs, task);
    std::ranges::reverse(results);
    return results;
}

}  // namespace cellproof
