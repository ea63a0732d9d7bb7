#pragma once

#include <vector>

#include "prep/features.hpp"

namespace cellproof {

/// `size` cells that stand for all, ascending. The cells are in random order, so the first nine tenths are a uniform
/// sample. The last tenth are those with levels of the chosen genes that too few cells reach for that sample to hold
/// them.
std::vector<int> sketchCells(const CountMatrix& counts, const Features& features, int size, const Task& task);

}  // namespace cellproof
