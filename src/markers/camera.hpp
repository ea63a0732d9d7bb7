#pragma once

#include <span>
#include <vector>

#include "markers/treatment.hpp"

// Whether the genes of a set stand out from the other tested genes, allowing for their correlation (camera; Wu and
// Smyth 2012).

namespace cellproof {

struct GeneScore {
    int gene = 0;
    double z = 0;
    std::span<const float> residuals;  // As `GeneEffect` has them. Empty without replicates.
};

/// The moderated t of each gene as a normal score. The result points into `effects`, which all have p-values.
std::vector<GeneScore> normalScores(std::span<const GeneEffect> effects);

struct CameraOptions {
    int fewestGenes = 10;  // That were tested, both in a set and outside it.
    int freedom = 0;       // Of the residuals. 0 without replicates.
    /// Noise gives scores a variance of 1, and only noise has the residuals' correlation. So each set's correlation is
    /// estimated from them while the scores' variance is below this, and noise is most of it. Otherwise it is limma's
    /// preset of 0.01, or more for a set whose noise alone would exceed that.
    double estimateBelow = 2;
};

struct SetEffect {
    int set = 0;
    int genes = 0;  // Those that were tested.
    bool up = false;
    double correlation = 0;    // The one that was allowed for.
    double p = 1;              // Two-sided.
    double adjustedP = 1;      // Benjamini–Hochberg, over the sets that were tested together.
    std::vector<int> leading;  // The genes that are a standard deviation out in its direction, the furthest first.
    int foldedInto = -1;       // A set that says the same more clearly.
};

/// The sets with enough tested genes, by ascending p. A set lists each of its genes once.
std::vector<SetEffect> camera(std::span<const GeneScore> scores, std::span<const std::vector<int>> sets,
                              const CameraOptions& options);

/// Folds each set with p < 0.05 into the first unfolded one of its direction that has most of its leading genes.
/// `effects` are by ascending p, and the folded ones then move to the end.
void foldAlikeSets(std::vector<SetEffect>& effects);

}  // namespace cellproof
