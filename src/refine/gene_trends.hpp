#pragma once

#include <span>
#include <vector>

#include "matrix/count_matrix.hpp"

namespace cellproof {

/// How a gene changes along an order of cells, which is cut into up to ten stretches of equal size.
struct GeneTrend {
    enum class Shape { rises, falls, peaks, dips };

    int gene = 0;
    Shape shape = Shape::rises;
    double explained = 0;  // The share of its variance that lies between the stretches, less what chance gives.
    double first = 0, last = 0, highest = 0;  // Its mean expression in those stretches.
    int peakCell = 0;                         // In the middle of the highest stretch.
};

/// The genes that change clearly, by descending `explained`. They have no p-values, because the order comes from the
/// same counts. `totals` has the counts of every cell of the matrix.
std::vector<GeneTrend> geneTrends(const CountMatrix& counts, std::span<const double> totals,
                                  std::span<const int> orderedCells);

}  // namespace cellproof
