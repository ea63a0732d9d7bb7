#pragma once

#include "base/partition.hpp"
#include "embed/graph.hpp"
#include "markers/label_profiles.hpp"

namespace cellproof {

struct TransferOptions {
    int genes = 1000;    // Cells are compared with the profiles on the genes that differ most between those.
    int neighbours = 8;  // A cell is pooled with so many of its closest.
    int finalists = 4;   // The labels that correlate best, which then meet in pairs.
    int duelGenes = 25;  // Each of a pair brings so many markers against the other.
};

struct TransferredLabels {
    std::vector<int> labelOf;  // `unassigned` for a cell that is like no profile.
    std::vector<float> fit;    // The correlation with the closest profile.

    bool operator==(const TransferredLabels&) const = default;
};

/// Labels cells by correlation, first on many genes and then on the markers that tell the best labels apart, after
/// SingleR (Aran et al. 2019). Each of the `communities` is then judged as a whole, which takes out the noise of single
/// cells: it keeps its labels only if it has their markers. `columnOf` has each gene's column in `profiles`, or
/// `unassigned`. There are at least two profiles.
TransferredLabels transferLabels(const LabelProfiles& profiles, const CountMatrix& counts,
                                 std::span<const int> columnOf, const Graph& graph, const Partition& communities,
                                 const TransferOptions& options, const Task& task);

}  // namespace cellproof
