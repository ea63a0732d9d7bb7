#pragma once

#include <span>

#include "figure/violins.hpp"

namespace cellproof::plots {

inline constexpr int violinPoints = 64;

/// How a value is spread in each group, by a Gaussian kernel with Scott's bandwidth. Leaves out the cells whose group
/// is −1, or whose value is not a number.
std::vector<Violin> spreadsOf(std::span<const float> values, std::span<const int> groupOf, int groups);

}  // namespace cellproof::plots
