#pragma once

#include <span>
#include <vector>

namespace cellproof {

/// One gene's normalised, unlogged values. The mean is positive.
struct GeneSpread {
    double mean = 0;
    double variance = 0;
};

/// A higher score means a more variable gene. Genes without one are never chosen.
struct GeneScore {
    int gene = 0;  // Its position among the spreads.
    double score = 0;
};

/// How far a gene's dispersion is from the median of genes of like mean, either way, in median absolute deviations
/// (Zheng et al. 2017; `recipe_zheng17` in Scanpy).
std::vector<GeneScore> zhengScores(std::span<const GeneSpread> genes);

/// The z-score of a gene's log dispersion among genes of like mean (Satija et al. 2015; flavour `seurat` in Scanpy).
std::vector<GeneScore> seuratScores(std::span<const GeneSpread> genes);

/// The `count` best genes, and any that tie with the last, so that the order of genes does not matter. Ascending.
std::vector<int> bestGenes(std::span<const GeneScore> scores, int count);

}  // namespace cellproof
