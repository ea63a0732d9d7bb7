#pragma once

#include <span>

#include "prep/cell_measures.hpp"

namespace cellproof {

/// In percent. A lower share is never taken for a sign of dying.
inline constexpr double lowestMitochondrialLimit = 10;

struct QualityLimits {
    double minGenes = 0;
    double minCounts = 0;
    double maxMitochondrial = 100;  // In percent.
};

/// Cautious limits for these cells, of which the empty ones are ignored. The usual three deviations from the median
/// would take platelets out of blood, so the lower limits are capped, and size has no upper limit.
QualityLimits suggestLimits(const CellMeasures& measures, std::span<const int> cells);

}  // namespace cellproof
