#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "base/partition.hpp"
#include "base/points.hpp"
#include "base/random.hpp"
#include "base/task.hpp"

namespace cellproof {

enum class KMeansSearch : std::uint8_t {
    plain,      // Lloyd's algorithm on all points from each start, as in scikit-learn.
    condensed,  // The starts cluster small pieces of the points. Only the best few go on to the points themselves.
};

struct KMeansOptions {
    int clusters = 10;
    int starts = 50;          // The lowest inertia wins; of equals, the first.
    int maxIterations = 300;  // For each start.
    double tolerance = 1e-4;  // A start ends when its centres' summed squared movement is at most this share
                              // of the mean variance of a dimension.
    Seed seed;
    KMeansSearch search = KMeansSearch::plain;
    /// If there are more points, the condensed search learns on this many, the first. All then take their nearest
    /// centre.
    int learningPoints = std::numeric_limits<int>::max();
};

struct KMeansResult {
    Partition partition;  // Has fewer clusters than asked for if there are too few different points.
    double inertia = 0;   // The summed squared distance from each point to its centre.
    int iterations = 0;   // Of the winning start.

    bool operator==(const KMeansResult&) const = default;
};

/// k-means from greedy k-means++ starts. Throws InputError if there are fewer points than clusters.
KMeansResult kmeans(const Points& points, const KMeansOptions& options, const Task& task);

/// What `kmeans` gives for each of `runs`, which all have one kind of search. It keeps more threads busy than separate
/// calls.
std::vector<KMeansResult> kmeansRuns(const Points& points, std::span<const KMeansOptions> runs, const Task& task);

/// What `kmeans` gives for each k from `fromK` to `toK`, in place of `options.clusters`. It is quicker than
/// separate calls, because values of k share their seeding or their pieces.
std::vector<KMeansResult> kmeansSweep(const Points& points, int fromK, int toK, const KMeansOptions& options,
                                      const Task& task);

}  // namespace cellproof
