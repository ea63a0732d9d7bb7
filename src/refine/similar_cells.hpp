#pragma once

#include <span>
#include <vector>

#include "base/task.hpp"
#include "matrix/count_matrix.hpp"

namespace cellproof {

struct SimilarCellOptions {
    int k = 20;
    int genes = 1000;
    int components = 20;
};

/// For each of `cells`, the `k` other cells of `reference` that are most like it in all but the `ignoredGenes`. Depth
/// has no say: a cell that lost most of its counts still finds its own type. `reference` has more than `k` cells.
/// Gives nothing if they do not differ.
std::vector<std::vector<int>> similarCells(const CountMatrix& counts, std::span<const int> cells,
                                           std::span<const int> reference, std::span<const int> ignoredGenes,
                                           const SimilarCellOptions& options, const Task& task);

}  // namespace cellproof
