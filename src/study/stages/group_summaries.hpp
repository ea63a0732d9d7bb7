#pragma once

#include <array>
#include <span>
#include <vector>

namespace cellproof {

inline constexpr int violinPoints = 64;

/// How a value is spread in one group of cells.
struct ValueSpread {
    int cells = 0;
    double mean = 0;
    std::array<double, 5> quartiles{};  // From the least value to the greatest.

    /// A Gaussian kernel estimate with Scott's bandwidth, at even steps from the least value to the greatest, as a
    /// share of its peak. Empty if all values are equal.
    std::vector<double> density;
};

/// Leaves out the cells whose group is `unassigned`, or whose value is not a number.
std::vector<ValueSpread> spreadsOf(std::span<const float> values, std::span<const int> groupOf, int groups);

}  // namespace cellproof
