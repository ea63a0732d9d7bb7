#pragma once

#include <span>
#include <vector>

#include "base/task.hpp"
#include "matrix/count_matrix.hpp"

namespace cellproof {

struct CellSketch {
    std::vector<int> cells;      // Ascending.
    std::vector<int> rareGenes;  // Ascending. Most of the cells that reach a high level of one are among the rare ones.

    bool operator==(const CellSketch&) const = default;
};

/// `size` cells that stand for a larger number. The cells are in random order, so the first nine tenths are a uniform
/// sample. The last tenth are the rare ones: those with levels of genes that too few cells reach for that sample to
/// hold them. `totals` has each cell's counts over all genes.
CellSketch sketchCells(const CountMatrix& counts, std::span<const double> totals, int size, const Task& task);

}  // namespace cellproof
