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
    if (values.empty()) return 0;
    // Only the middle two must be in their places.
    const auto upper = values.begin() + std::ssize(values) / 2;
    std::nth_element(values.begin(), upper, values.end());
    if (upper != values.begin()) std::iter_swap(std::max_element(values.begin(), upper), upper - 1);
    return percentile(values, 50);
}

}  // namespace cellproof
