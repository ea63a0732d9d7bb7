#pragma once

#include <vector>

#include "base/points.hpp"

namespace cellproof {

struct LloydStep {
    std::vector<int> centreOf;  // Each point's nearest centre.
    double inertia = 0;
    Points moved;  // Each centre at the mean of its points. One without points stays.
};

/// One plain round of k-means.
LloydStep lloydStep(const Points& points, const Points& centres);

}  // namespace cellproof
