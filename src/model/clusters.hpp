#pragma once

#include "model/json.hpp"

namespace cellproof::model {

// Answers on the current clusters. `marker_pathways/CLUSTER` gives a list of `Pathway`, and `edit_notes` one of texts.

/// `branch_genes`: one for each branch of each continuum, with the genes that change most clearly along it.
struct BranchGenes {
    std::vector<int> clusters;  // Away from the root.
    Texts falls, peaks, dips, rises;
};

/// `reference`: the labelled cells that give the names.
struct Reference {
    std::string name, column;
    int cells = 0;
    Texts labels;
};

}  // namespace cellproof::model
