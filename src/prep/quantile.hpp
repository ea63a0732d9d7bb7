#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace cellproof {

/// Interpolates linearly, as NumPy does. `sorted` is not empty.
inline double percentile(std::span<const double> sorted, int percent) {
    const std::size_t hundredths = (sorted.size() - 1) * percent;
    const std::size_t below = hundredths / 100;
    const double fraction = static_cast<double>(hundredths % 100) / 100;
    return fraction == 0 ? sorted[below] : sorted[below] + fraction * (sorted[below + 1] - sorted[below]);
}

/// Turns a median absolute deviation into the standard deviation of a normal distribution.
inline constexpr double deviationsPerMad = 1.4826;

/// 0 if there are no values.
inline double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values.empty() ? 0 : percentile(values, 50);
}

}  // namespace cellproof
