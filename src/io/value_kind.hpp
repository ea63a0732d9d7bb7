#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace cellproof {

/// From the most to the least useful.
enum class ValueKind {
    counts,      // They still carry each cell's depth. A correction or shared reads may have made them fractional.
    normalised,  // Divided by depth but not logged, such as CPM and TPM.
    logged,
    scaled,  // With negative values, which are never counts.
};

/// Judges by a sample of the non-zero values. Without whole cells, corrected counts cannot be told from the rest.
ValueKind kindOfValues(std::span<const float> values);

struct ValueEvidence {
    std::optional<ValueKind> kind;  // None for a sample without values.
    std::optional<double> logBase;  // None if the values do not show it.
    float largest = 0;
    std::string reason;         // Follows the file's name.
    bool loggedCounts = false;  // Undoing the logarithm gives whole counts, which still carry the depth.
};

/// Judges by the non-zero values of whole cells, out of `genes`, and by further `values`, which are not empty.
ValueEvidence judgeCells(std::vector<std::vector<float>> cells, int genes, std::vector<float> values);

}  // namespace cellproof
