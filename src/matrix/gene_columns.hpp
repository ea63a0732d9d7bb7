#pragma once

#include <functional>
#include <span>

#include "base/task.hpp"
#include "matrix/count_matrix.hpp"

namespace cellproof {

struct CellValue {
    int cell = 0;
    float value = 0;
};

/// Gets a gene's non-zeros by ascending cell, and may overwrite them. `thread` indexes scratch space.
using GeneVisitor = std::function<void(int gene, std::span<CellValue> column, int thread)>;

/// Visits every gene once, in parallel. The store is turned a block of genes at a time, so no more than
/// `entriesPerBlock` non-zeros, or those of one gene, are held at once. Counts on the disk take larger blocks.
void forEachGene(const CountMatrix& counts, const Task& task, const GeneVisitor& visit, int entriesPerBlock = 1 << 22);

}  // namespace cellproof
