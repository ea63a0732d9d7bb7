#pragma once

#include "base/partition.hpp"
#include "base/points.hpp"
#include "base/task.hpp"

namespace cellproof {

struct MeanShiftOptions {
    double bandwidth = 1;  // The radius of the flat kernel.
    int maxIterations = 300;
};

/// Every point climbs among all the others, so time is nearly quadratic and more points are refused.
inline constexpr int mostShiftedPoints = 20000;

/// The bandwidth is the mean radius that holds half of an average cluster, if there are `clusters` of them.
MeanShiftOptions suggestMeanShift(const Points& points, int clusters, const Task& task);

/// Mean shift (Comaniciu and Meer 2002) from every point. Of modes within one bandwidth, the densest stays. Each point
/// goes to its nearest mode.
Partition meanShift(const Points& points, const MeanShiftOptions& options, const Task& task);

}  // namespace cellproof
