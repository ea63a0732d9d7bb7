#pragma once

#include <span>
#include <vector>

namespace cellproof {

/// Robust local linear regression (Cleveland 1979) over the nearest half of the points, tabulated on an even grid.
class SmoothTrend {
public:
    /// Needs at least one point.
    SmoothTrend(std::span<const double> x, std::span<const double> y);

    /// Constant beyond the range of the points.
    double at(double x) const;

private:
    double low_ = 0;
    double step_ = 0;
    std::vector<double> heights_;
};

}  // namespace cellproof
