#pragma once

#include <span>
#include <vector>

#include "base/points.hpp"

namespace cellproof {

/// Clusters of weighted points. A point stands for as many copies as its weight, which is positive.
struct Clusters {
    Points means;
    std::vector<int> sizes;
    double inertia = 0;
};

Clusters measureClusters(const Points& points, std::span<const int> weights, std::span<const int> centreOf, int count);

/// Moves one point at a time to the cluster where it lowers the inertia most, counting the shift of both centres
/// (Hartigan 1975), until none can or `maxPasses` over the points are done. This gets out of many places where Lloyd's
/// algorithm stops.
Clusters hartigan(const Points& points, std::span<const int> weights, std::span<int> centreOf, int count,
                  int maxPasses);

}  // namespace cellproof
