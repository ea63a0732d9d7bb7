#pragma once

#include "model/json.hpp"

namespace cellproof::model {

/// The REQUEST of `heatmap/REQUEST`, which is for what a page cannot work out: dendrograms, and thousands of genes.
struct HeatmapRequest {
    Texts genes;  // Empty for those that were clustered.
    bool zScores = true, geneTree = false, cellTree = false;
};

/// Its answer. A tree has five numbers a merge: the place and height of each child, and its own height, 1 at the root.
struct Heatmap {
    Texts notes, genes;
    std::vector<int> cells;  // In the order of their tree, if there is one.
    std::vector<float> geneTree, cellTree;
    std::string values;  // The query for genes × the study's first cells, by row.
};

}  // namespace cellproof::model
