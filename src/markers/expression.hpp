#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "base/partition.hpp"
#include "base/task.hpp"
#include "matrix/count_matrix.hpp"

namespace cellproof {

/// The expression of a gene that has this share of a cell's counts.
inline double expressionOf(double share) {
    return std::log(1 + 1e4 * share);  // Twice as quick as log1p, and no share is small enough to need that.
}

/// One gene's expression in every cell. `totals` has each cell's counts over all genes.
std::vector<float> geneExpression(const CountMatrix& counts, std::span<const double> totals, int gene);

/// The same for several different genes, from one pass over the counts.
std::vector<std::vector<float>> geneExpressions(const CountMatrix& counts, std::span<const double> totals,
                                                std::span<const int> genes);

/// One gene in one cluster.
struct GeneLevel {
    double mean = 0;
    double detected = 0;    // The share of the cluster's cells.
    double enrichment = 0;  // (Mean inside − mean outside) / the standard deviation over all cells.
};

/// By cluster, then by position among the genes that were asked for.
using GeneLevels = std::vector<std::vector<GeneLevel>>;

/// The levels of a few different genes in each partition, from one pass over the counts.
std::vector<GeneLevels> geneLevels(const CountMatrix& counts, std::span<const double> totals,
                                   std::span<const int> genes, std::span<const Partition* const> partitions,
                                   const Task& task);

}  // namespace cellproof
