#pragma once

#include <array>

#include "model/json.hpp"

namespace cellproof::model {

/// `violins/VALUES⏎GROUPS`: one for each group.
struct Violin {
    int cells = 0;
    double mean = 0;
    std::array<double, 5> quartiles{};  // From the least value to the greatest.
    std::vector<double> density;        // At even steps between those, as a share of its peak. Empty if they are equal.
};

/// The REQUEST of `heatmap/REQUEST`. Choices travel in the query, so looking never changes the plan.
struct HeatmapRequest {
    std::string partition = "recommended";  // One that has markers.
    std::string genes = "markers";          // Or "selected", or "list".
    int markers = 5;                        // Of each cluster.
    std::string list;
    bool zScores = true, geneTree = false, cellTree = false;
};

/// Its answer. A tree has five numbers a merge: the place and height of each child, and its own height, 1 at the root.
struct Heatmap {
    Texts notes, genes;
    std::vector<int> cells;
    std::vector<float> geneTree, cellTree;
    std::string values;  // The query for genes × the study's first cells, by row.
    std::string id;      // Differs when anything else does.
};

/// `heatmap_columns`: those for `heatmap_column/NAME`. One of numbers has no levels.
struct HeatmapColumn {
    std::string name;
    Texts levels;
};

}  // namespace cellproof::model
