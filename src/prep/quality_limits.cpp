#include "prep/quality_limits.hpp"

#include <algorithm>
#include <cmath>

#include "prep/quantile.hpp"

namespace cellproof {

QualityLimits suggestLimits(const CellMeasures& measures, std::span<const int> cells) {
    std::vector<double> genes, totals, shares;
    for (const int cell : cells) {
        if (measures.detected[cell] == 0) continue;
        genes.push_back(measures.detected[cell]);
        totals.push_back(measures.total[cell]);
        shares.push_back(measures.mitochondrialPercent[cell]);
    }
    const double usualShare = median(shares);
    for (double& share : shares) share = std::abs(share - usualShare);
    const double deviation = deviationsPerMad * median(shares);
    return {.minGenes = std::min(100.0, std::floor(median(genes) / 4)),
            .minCounts = std::min(200.0, std::floor(median(totals) / 10)),
            .maxMitochondrial = std::clamp(std::ceil(usualShare + 5 * deviation), lowestMitochondrialLimit, 100.0)};
}

}  // namespace cellproof
