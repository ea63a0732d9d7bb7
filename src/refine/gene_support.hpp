#pragma once

#include <span>
#include <vector>

#include "matrix/count_matrix.hpp"
#include "prep/features.hpp"

namespace cellproof {

/// Genes that were not chosen are added to this many places past the chosen, because a branch could not be predicted.
/// With only one, each sum would wait for the last.
inline constexpr int sparePlaces = 16;

/// What the test of a split needs to know about one group's counts of the chosen genes. A cell's depth is the inverse
/// of its normalising factor.
class GeneSums {
public:
    /// `positionOf` gives each gene's place among the chosen, or one just past them for a gene that was not chosen.
    GeneSums(const CountMatrix& counts, const Features& features, std::span<const int> positionOf,
             std::span<const int> cells);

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

/// The `positionOf` of GeneSums.
std::vector<int> positionsOfChosen(const CountMatrix& counts, const Features& features);

}  // namespace cellproof
