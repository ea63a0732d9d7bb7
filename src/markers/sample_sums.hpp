#pragma once

#include <span>
#include <vector>

#include "base/task.hpp"
#include "matrix/count_matrix.hpp"

namespace cellproof {

/// By sample, then by gene or by cell type.
using SampleSums = std::vector<std::vector<double>>;

/// Adds up the counts of each sample's cells.
SampleSums sumSamples(const CountMatrix& counts, std::span<const std::vector<int>> cellsOfSample, const Task& task);

/// The genes that are strong enough to test, by the rule of edgeR's `filterByExpr`: as many samples as the smaller
/// condition has must reach the share that 10 counts have in the median sample.
std::vector<int> strongGenes(const SampleSums& sums, int smallerCondition);

/// Each sample's total, corrected by the trimmed mean of log ratios (TMM; Robinson and Oshlack 2010), so that a few
/// genes that take over a sample do not make all others look lower.
std::vector<double> effectiveSizes(const SampleSums& sums);

}  // namespace cellproof
