#pragma once

#include <vector>

#include "markers/moderated_test.hpp"
#include "markers/sample_sums.hpp"

// Treated against control. The sample is the replicate, never the cell. Each condition has at least one sample.

namespace cellproof {

struct GeneEffect {
    int gene = 0;
    double level = 0;  // The mean log2 of counts per million.
    Effect effect;     // Its size is a log2 fold change.
    /// By sample, weighted and of length 1, so that the product of two genes' is their correlation. Empty if untested.
    std::vector<float> residuals;
};

/// Tests the strong genes with precision weights from the trend of variance with count (voom; Law et al. 2014).
/// Effects are centred on the unchanged genes. Returns them in gene order, or none if there are too few to normalise
/// by.
std::vector<GeneEffect> compareExpression(SampleSums sums, const Design& design);

/// Tests the logit of each type's share of a sample's cells (propeller; Phipson et al. 2022). `cells` is by sample,
/// then by type. A size is a log2 odds ratio. A single type has no effect and no test.
std::vector<Effect> compareProportions(const SampleSums& cells, const Design& design);

}  // namespace cellproof
