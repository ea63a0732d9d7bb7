#pragma once

#include <span>
#include <vector>

#include "base/random.hpp"
#include "base/task.hpp"
#include "matrix/count_matrix.hpp"

// The score of a set of genes against controls of like expression (Tirosh et al. 2016), as in Scanpy's score_genes.

namespace cellproof {

struct ControlOptions {
    int bins = 25;    // Genes are cut into about this many bins by the rank of their mean.
    int perBin = 50;  // Drawn from each bin that holds a gene of the set.
    Seed seed;
};

/// Each gene's mean expression over all cells.
std::vector<double> meanExpression(const CountMatrix& counts, std::span<const double> totals, const Task& task);

/// Each gene's bin. Genes with equal means share one.
std::vector<int> expressionBins(std::span<const double> means, const ControlOptions& options = {});

/// Ascending, and none of them in `set`. Empty if the set fills its bins.
std::vector<int> controlGenes(std::span<const int> binOf, std::span<const int> set, const ControlOptions& options);

/// Each cell's mean expression of `set`, less that of `controls`. Neither is empty or repeats a gene.
std::vector<float> geneSetScore(const CountMatrix& counts, std::span<const double> totals, std::span<const int> set,
                                std::span<const int> controls);

}  // namespace cellproof
