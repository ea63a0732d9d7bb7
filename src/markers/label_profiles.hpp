#pragma once

#include <span>
#include <vector>

#include "base/points.hpp"
#include "base/task.hpp"
#include "matrix/count_matrix.hpp"

namespace cellproof {

/// All that is kept of labelled cells: a row for each kind of cell, and a column for each gene.
struct LabelProfiles {
    std::vector<int> labelOf;  // By row, ascending.
    Points shares;             // The gene's mean share of a cell's counts. Depth does not change it.
    Points meanLogs;           // Its mean expression, which a few cells cannot raise much.

    int count() const { return shares.count(); }

    /// With gene g as column `columnOf[g]`, or left out where that is `unassigned`. Each row's shares sum to 1 again.
    LabelProfiles over(std::span<const int> columnOf, int columns) const;

    bool operator==(const LabelProfiles&) const = default;
};

/// A label gets one profile, or up to eight if its cells are of clearly different kinds, as under "immune cells".
/// Cells without a label or without counts are left out.
LabelProfiles profileLabels(const CountMatrix& counts, std::span<const int> labelOf, const Task& task);

/// The places of the `most` highest values, highest first. Of equal ones the earlier comes first.
std::vector<int> placesOfHighest(std::span<const float> values, int most);

}  // namespace cellproof
