#pragma once

#include <string_view>

#include "base/points.hpp"
#include "base/task.hpp"
#include "matrix/count_matrix.hpp"

namespace cellproof {

/// False for hashtags, which mark samples, and for isotype controls, which mark nothing.
bool marksAProtein(std::string_view antibody);

/// Cells × `used`: ln(1 + count), centred on each antibody's mean and then on each cell's median, which takes out how
/// much of any antibody sticks to it.
Points antibodyLevels(const CountMatrix& antibodies, std::span<const int> used);

/// The share of each antibody's variance that the cells' components explain beyond chance. Noise has none.
std::vector<double> antibodySignal(const Points& levels, const Points& components, const Task& task);

/// Appends an axis for each of the 50 antibodies with most signal, shrunk by its signal. If all were pure signal, they
/// would together vary as much as the components. `joined` gets their places, in the axes' order.
Points joinAntibodies(const Points& components, const Points& levels, std::span<const double> signal,
                      std::vector<int>& joined);

}  // namespace cellproof
