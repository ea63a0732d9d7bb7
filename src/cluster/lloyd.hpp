#pragma once

#include <limits>
#include <vector>

#include "base/points.hpp"
#include "cluster/grid.hpp"

namespace cellproof {

struct LloydOptions {
    int maxIterations = 0;
    double settledMovement = 0;  // Stop when the centres' summed squared movement is at most this.
    /// An inertia that is clearly above this is given only roughly, which saves a pass over the points.
    double inertiaToBeat = std::numeric_limits<double>::infinity();
};

struct LloydResult {
    std::vector<int> centreOf;
    double inertia = 0;
    int iterations = 0;
    Points centres;
};

/// Lloyd's algorithm from the given centres; `grid` is that of `points`. Each point goes to the centre with
/// the least `squaredDistance`, the first of equals. A centre left without points takes the point that is
/// furthest from its own.
///
/// Two shortcuts leave the result as it is. A point is measured again only when the centres have moved far
/// enough to use up its lead (after Hamerly 2010), and in floats only when the grid is too coarse to decide.
LloydResult lloyd(const Points& points, const Grid& grid, Points centres, const LloydOptions& options);

}  // namespace cellproof
