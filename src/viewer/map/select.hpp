#pragma once

#include <set>

#include "figure/gate_histogram.hpp"
#include "viewer/app.hpp"
#include "viewer/map/gene_field.hpp"

namespace cellproof::viewer {

/// The tool in hand, and what it has picked but not yet saved.
struct SelectTool {
    enum Kind { Lasso, Clusters, Annotation, Gate };

    int kind = Lasso;
    std::string source;  // The partition, column or measure that `ticked` or `gate` belongs to.
    std::set<int> ticked;
    Values tickedAmong;  // The clusters that those numbers mean.
    GeneField gene;
    GateHistogram gate;
    Values gated;  // What `gate` has counted.
    bool draggingFrom = false;
    std::string rule;  // JSON, or empty if nothing is picked.
    std::string name;  // Proposed for a new selection.
};

struct SelectView {
    int current = 0;  // The selection that is highlighted and edited.
    int known = 0;    // How many there were, to notice a new one.
    int mode = 0;
    SelectTool tool;
    Values marked;
};

bool canSelect(const Engine& engine);

/// Stands in place of the step's panel while `View::selecting`.
void selectPanel(App& app);
void showSelectTool(App& app);

/// For this frame, the map marks the picked cells, and a drag on it may draw a lasso.
void lendMapToSelecting(App& app);

}  // namespace cellproof::viewer
