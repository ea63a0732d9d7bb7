#pragma once

#include <span>
#include <vector>

#include "matrix/count_matrix.hpp"

namespace cellproof {

/// What the test of a split needs to know about one group's counts of the chosen genes. A cell's depth is the inverse
/// of its normalising factor.
class GeneSums {
public:
    /// `chosen` has only those genes.
    GeneSums(const CountMatrix& chosen, std::span<const double> cellFactor, std::span<const int> cells);

    void operator+=(const GeneSums& other);

    /// For each chosen gene, the z-score of its count per depth being higher here than in `other`; NaN if neither has
    /// it. Depth alone does not move it.
    std::vector<double> zScores(const GeneSums& other) const;

    /// How far the genes' z-scores exceed those of two random groups. A search for the most different split of one
    /// population can expect at most 1 (Gordon 1988), so the figure allows for the groups having been chosen.
    double support(const GeneSums& other) const;

private:
    struct OfGene {
        double count = 0;
        double square = 0;
        double countTimesDepth = 0;
        double squareOverDepth = 0;
    };

    double squaredResiduals(int gene, double rate) const;

    int cells_ = 0;
    double depth_ = 0;
    double squaredDepth_ = 0;
    std::vector<OfGene> genes_;
};

}  // namespace cellproof
