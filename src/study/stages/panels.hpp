#pragma once

#include <string>
#include <vector>

#include "markers/naming.hpp"
#include "matrix/gene_index.hpp"
#include "matrix/genes.hpp"
#include "study/plan.hpp"

namespace cellproof {

/// A marker panel, with its genes looked up in the data.
struct Panel {
    std::string id;  // Its value of the setting /names/panel.
    std::string title;
    Json listed;  // The types as a panel file has them.
    std::vector<CellType> types;
    std::vector<std::string> missingGenes;
    std::vector<std::string> notes;
    bool sameSpelling = false;  // Most of its genes match the data's in case too, which tells human from mouse.
};

/// The panel that the plan names, or for "auto" all that may be picked.
struct PanelCandidates {
    std::vector<Panel> panels;
    std::vector<int> genes;  // By `PanelGene::position`.
};

PanelCandidates panelCandidates(const Plan& plan, const Genes& genes, const GeneIndex& index);

/// `{id, title}` of each built-in panel.
Json builtInPanels();

}  // namespace cellproof
