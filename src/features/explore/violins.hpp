#pragma once

#include <span>

#include "model/heatmap.hpp"

namespace cellproof {

inline constexpr int violinPoints = 64;

/// How a value is spread in each group, by a Gaussian kernel with Scott's bandwidth. Leaves out the cells whose group
/// is `unassigned`, or whose value is not a number.
std::vector<model::Violin> spreadsOf(std::span<const float> values, std::span<const int> groupOf, int groups);

}  // namespace cellproof
