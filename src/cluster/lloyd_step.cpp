#include "cluster/lloyd_step.hpp"

#include <algorithm>

namespace cellproof {

LloydStep lloydStep(const Points& points, const Points& centres) {
    LloydStep step{.moved = centres};
    std::vector<int> sizes(centres.count());
    std::vector<float> distances(centres.count());
    for (int point = 0; point < points.count(); ++point) {
        for (int centre = 0; centre < centres.count(); ++centre) {
            distances[centre] = squaredDistance(points.row(point), centres.row(centre), points.stride());
        }
        const int nearest = static_cast<int>(std::ranges::min_element(distances) - distances.begin());
        step.centreOf.push_back(nearest);
        step.inertia += distances[nearest];
        // A running mean, which the first point sets.
        const auto size = static_cast<float>(++sizes[nearest]);
        float* mean = step.moved.row(nearest);
        for (int axis = 0; axis < points.dimensions(); ++axis)
            mean[axis] += (points.row(point)[axis] - mean[axis]) / size;
    }
    return step;
}

}  // namespace cellproof
