#include "embed/rounded_points.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace cellproof {

RoundedPoints::RoundedPoints(const Points& points) : RoundedPoints(points.count(), (points.dimensions() + 7) / 8) {
    constexpr float radius = 16000;
    // Any point serves as the origin, at the cost of one bit.
    const float* origin = points.row(0);
    float furthest = 0;
    for (int point = 0; point < count_; ++point) {
        furthest = std::max(furthest, squaredDistance(origin, points.row(point), points.stride()));
    }
    const float scale = furthest > 0 ? radius / std::sqrt(furthest) : 0;
    std::vector<std::int16_t> rounded(points.dimensions());
    for (int point = 0; point < count_; ++point) {
        for (int i = 0; i < points.dimensions(); ++i) {
            rounded[i] = static_cast<std::int16_t>(std::nearbyint((points.row(point)[i] - origin[i]) * scale));
        }
        std::memcpy(&values_[static_cast<std::size_t>(point) * registers_], rounded.data(), 2 * rounded.size());
    }
}

RoundedPoints RoundedPoints::select(std::span<const int> points) const {
    RoundedPoints selected(static_cast<int>(points.size()), registers_);
    v128_t* to = selected.values_.data();
    for (const int point : points) to = std::copy_n(row(point), registers_, to);
    return selected;
}

}  // namespace cellproof
