#pragma once

#include <span>
#include <vector>

#include "base/random.hpp"
#include "base/task.hpp"
#include "matrix/count_matrix.hpp"
#include "prep/cell_measures.hpp"

namespace cellproof {

struct DyingOptions {
    double limit = 10;  // The sample's, in percent of mitochondrial counts.
    int referenceCells = 3000;
    Seed seed;
};

/// The cells of one sample whose verdict by its limit is overturned, ascending if `cells` is.
struct LimitExceptions {
    std::vector<int> healthy;  // Above the limit, as is usual in their type.
    std::vector<int> dying;    // Within a limit that a richer type has raised.

    bool operator==(const LimitExceptions&) const = default;
};

/// A dying cell leaks its cytoplasm and keeps its mitochondria. So it has a higher share than the cells of its type,
/// and fewer of the other counts. A healthy cell of a type that is rich in mitochondria has neither.
LimitExceptions judgeAmongSimilarCells(const CountMatrix& counts, const CellMeasures& measures,
                                       std::span<const int> cells, std::span<const int> mitochondrialGenes,
                                       const DyingOptions& options, const Task& task);

}  // namespace cellproof
