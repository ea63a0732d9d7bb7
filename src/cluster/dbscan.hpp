#pragma once

#include "base/partition.hpp"
#include "base/points.hpp"
#include "base/task.hpp"

namespace cellproof {

struct DbscanOptions {
    double radius = 0.5;
    int minPoints = 3;  // Within the radius of a core point, itself included.
};

/// The radius is at the knee of the sorted distances that points need to be core points.
DbscanOptions suggestDbscan(const Points& points, const Task& task);

/// DBSCAN (Ester et al. 1996). Noise is unassigned. A point that borders on several clusters joins the one with the
/// earliest core point, as in scikit-learn.
Partition dbscan(const Points& points, const DbscanOptions& options, const Task& task);

}  // namespace cellproof
