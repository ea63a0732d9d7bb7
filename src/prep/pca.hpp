#pragma once

#include <vector>

#include "base/points.hpp"
#include "base/task.hpp"
#include "matrix/count_matrix.hpp"
#include "prep/features.hpp"

namespace cellproof {

struct PcaOptions {
    int components = 50;
    std::span<const int> learning;  // The features' sketch. It gives the axes, on which all cells are then placed.
};

struct PcaResult {
    Points scores;                      // Cells × components.
    Points loadings;                    // Chosen genes × components. Each component's largest loading is positive.
    std::vector<double> variance;       // Of each component's scores, descending.
    std::vector<double> varianceRatio;  // The same as a share of the variance of all chosen genes.

    bool operator==(const PcaResult&) const = default;
};

/// Centred principal components of the `features` that were selected from `counts`. Gives fewer components where the
/// rank is lower, and none if all cells are the same after normalisation.
PcaResult pca(const CountMatrix& counts, const Features& features, const PcaOptions& options, const Task& task);

/// The `scores` of a result that was learnt on some of the cells, exactly.
Points scoresFromLoadings(const CountMatrix& counts, const Features& features, const Points& loadings,
                          const Task& task);

}  // namespace cellproof
