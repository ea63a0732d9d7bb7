#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "figure/gate_histogram.hpp"
#include "figure/volcano.hpp"
#include "viewer/engine.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer {

struct App;

/// The tool in hand, and what it has picked but not yet saved.
struct SelectTool {
    enum Kind { Lasso, Clusters, Annotation, Gate };

    int kind = Lasso;
    std::string source;  // The partition, column or measure that `ticked` or `gate` belongs to.
    std::set<int> ticked;
    std::string gene;  // As typed.
    bool awaitingGene = false;
    GateHistogram gate;
    Values gated;  // What `gate` has counted.
    bool draggingFrom = false;
    std::string rule;  // JSON, or empty if nothing is picked.
    std::string name;  // Proposed for a new selection.
};

/// The engine's answer, unpacked once.
struct ComparedGenes {
    std::string query;
    std::shared_ptr<const std::vector<Volcano::Gene>> genes;
    std::vector<double> z;
    std::vector<double> first;
    std::vector<double> second;
    std::vector<int> order;  // Of the table's rows.
};

struct SelectView {
    int tab = 0;
    int current = 0;  // The selection that is highlighted and edited.
    int known = 0;    // How many there were, to notice a new one.
    int mode = 0;
    SelectTool tool;
    Values marked;
    int comparisonTab = 0;
    ui::Sorting sorting{1};
    std::string filter;
    ComparedGenes compared;
};

void selectPanel(App& app);
void selectCentre(App& app);

/// The parts of the panel: select_tools.cpp and select_comparison.cpp.
void showSelectTool(App& app);
void showSelectionComparison(App& app);

}  // namespace cellproof::viewer
