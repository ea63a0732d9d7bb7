#pragma once

#include "base/partition.hpp"
#include "base/points.hpp"
#include "base/task.hpp"

namespace cellproof {

struct HdbscanOptions {
    int minClusterSize = 5;
    int minSamples = 3;  // Without the point itself, so one less than scikit-learn's `min_samples`.
};

/// Sizes that grow with the number of points.
HdbscanOptions suggestHdbscan(const Points& points);

/// HDBSCAN (Campello, Moulavi and Sander 2013), selecting by excess of mass. Noise is unassigned. All points together
/// never count as a cluster.
Partition hdbscan(const Points& points, const HdbscanOptions& options, const Task& task);

}  // namespace cellproof
