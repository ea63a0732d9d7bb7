#pragma once

#include <span>

#include "model/summary.hpp"

namespace cellproof::model {

// The answers on conditions. COMPARISON is a place in `comparisonsOf`, and TYPE one in its `types`.

/// `conditions/COMPARISON/TYPE`: a list for each column, with the clearest gene first. No p without replicates.
struct ChangedGenes {
    Texts gene;
    std::vector<double> logFoldChange, p, adjustedP;
};

/// `response_pathways/COMPARISON/TYPE`: the clearest sets with p < 0.05 of each collection, without folded ones.
struct Pathway {
    std::string collection, title;
    bool up = true;
    double adjustedP = 1;
    Texts genes;  // The leading ones.
};

/// `overview/COMPARISON`: the leading genes that the tested types share, and then those particular to each.
struct ChangeOverview {
    struct Gene {
        std::string name, pattern;
        std::vector<std::optional<double>> logFoldChanges;  // By type. None where it has too few counts.
        std::vector<int> passes;                            // 1 for an adjusted p below 0.05.
    };
    Texts types;
    std::vector<Gene> genes;
};

/// Each condition against the control.
inline std::span<const Conditions> comparisonsOf(const Summary& summary) {
    if (!summary.comparisons.empty()) return {summary.comparisons.data(), summary.comparisons.size()};
    if (summary.conditions && summary.conditions->refusal.empty()) return {&*summary.conditions, 1};
    return {};
}

}  // namespace cellproof::model
