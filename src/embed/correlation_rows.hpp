#pragma once

#include <functional>
#include <span>

#include "base/points.hpp"
#include "base/task.hpp"
#include "prep/logged_counts.hpp"

namespace cellproof {

/// Sparse values, fetched in blocks of `LoggedCounts::cellsPerBlock` cells by any thread.
struct LoggedRows {
    int cells = 0;
    int genes = 0;
    std::function<LoggedBlock(int index)> block;
};

/// Each cell's logged values, centred and scaled to length 1, so that a squared distance is 2 × (1 − Pearson's r).
/// Constant cells lie together on one more axis, at r = 0 from all others.
Points correlationRows(const LoggedRows& logged, const Task& task);

/// The same rows in little memory, projected on the space of the principal axes. `loadings` has a row for each gene,
/// and refers to values divided by `scale`.
Points projectedCorrelationRows(const LoggedRows& logged, const Points& loadings, std::span<const double> scale,
                                const Task& task);

}  // namespace cellproof
