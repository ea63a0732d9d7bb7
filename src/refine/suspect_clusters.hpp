#pragma once

#include <span>
#include <vector>

#include "base/partition.hpp"
#include "prep/cell_measures.hpp"

namespace cellproof {

inline constexpr double doubletLikeScore = 0.2;

enum class Suspicion { lowDepth, dying, doublets, oneSample };

struct SuspectCluster {
    int cluster = 0;
    Suspicion suspicion = Suspicion::lowDepth;
    double value = 0;  // The cluster's median total, mitochondrial percent or doublet score, or a sample's share of it.
    double usual = 0;  // The same among all cells.
};

/// The clusters whose median cell is shallow, rich in mitochondrial counts or like a doublet. `doubletScores` may be
/// empty.
std::vector<SuspectCluster> poorClusters(const Partition& partition, const CellMeasures& measures,
                                         std::span<const float> doubletScores);

/// The clusters that come from one sample far more than the other cells do.
std::vector<SuspectCluster> oneSampleClusters(const Partition& partition, std::span<const int> sampleOf);

}  // namespace cellproof
