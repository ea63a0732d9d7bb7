#pragma once

#include <span>

namespace cellproof {

/// From the most to the least useful.
enum class ValueKind {
    counts,      // All or mostly whole.
    normalised,  // Fractions that were not logged: CPM, TPM, or counts that a model corrected.
    logged,
    scaled,  // With negative values, which are never counts.
};

/// Judges by a sample of the non-zero values.
ValueKind kindOfValues(std::span<const float> values);

}  // namespace cellproof
