#include "features/types/types.hpp"
#include "matrix/gene_spelling.hpp"
#include "study/assets.hpp"

namespace cellproof {
namespace {

std::optional<int> typeCalled(const std::vector<CellType>& types, const std::string& name) {
    const auto found = std::ranges::find(types, name, &CellType::name);
    return found == types.end() ? std::nullopt : std::optional<int>(found - types.begin());
}

void readTypes(Panel& panel) {
    for (const PanelType& listed : panel.listed) {
        CellType type{.name = listed.name(),
                      .listedGenes = static_cast<int>(listed.genes().size()),
                      .subtypesByLevel = listed.subtypesBy() == "level"};
        if (const std::optional<std::string>& within = listed.within()) {
            type.within = typeCalled(panel.types, *within);
            if (!type.within) {
                panel.notes.push_back("In the panel, “" + type.name +
                                      "” counts as a main type, because no type before " + "it is called “" + *within +
                                      "”.");
            }
        }
        panel.types.push_back(std::move(type));
    }
    for (std::size_t i = 0; i < panel.types.size(); ++i) {
        for (const std::string& name : panel.listed[i].outranks()) {
            if (const auto other = typeCalled(panel.types, name)) {
                panel.types[i].outranks.push_back(*other);
            } else {
                panel.notes.push_back("In the panel, “" + panel.types[i].name + "” outranks “" + name +
                                      "”, but no type is called that.");
            }
        }
    }
}

/// Whether the gene has this symbol in this case, or an id of the species that spells it so.
bool spellsAlike(const Genes& genes, int gene, const std::string& symbol) {
    const auto isItsId = [&](const std::string& part) { return knownSymbolOf(part) == symbol; };
    return genes.symbols[gene].find(symbol) != std::string::npos ||
           std::ranges::any_of(partsOfGeneName(genes.symbols[gene]), isItsId) ||
           std::ranges::any_of(partsOfGeneName(genes.ids[gene]), isItsId);
}

void findGenes(Panel& panel, const Genes& genes, const GeneIndex& index, std::vector<int>& used) {
    int spelling = 0;
    for (std::size_t i = 0; i < panel.types.size(); ++i) {
        for (const std::string& name : panel.listed[i].genes()) {
            const std::optional<int> gene = index.find(name);
            if (!gene) {
                if (std::ranges::count(panel.missingGenes, name) == 0) panel.missingGenes.push_back(name);
                continue;
            }
            const int position = static_cast<int>(std::ranges::find(used, *gene) - used.begin());
            if (position == std::ssize(used)) used.push_back(*gene);
            panel.types[i].genes.push_back({name, position});
            spelling += spellsAlike(genes, *gene, name) ? 1 : -1;
        }
    }
    panel.sameSpelling = spelling > 0;
}

}  // namespace

PanelCandidates panelCandidates(const NamingSettings& settings, const Source& source) {
    PanelCandidates candidates;
    if (settings.panel() == "own") candidates.panels.push_back({"own", "Your own panel", settings.ownPanel()});
    for (const std::string& id : assetsIn("panels")) {
        const Json file = asset("panels/" + id);
        if (id != settings.panel() && !(settings.panel() == "auto" && file.value("automatic", false))) continue;
        candidates.panels.push_back({id, file.at("title"), fromJson<std::vector<PanelType>>(file.at("types"))});
    }
    for (Panel& panel : candidates.panels) {
        readTypes(panel);
        findGenes(panel, source.genes(), source.index(), candidates.genes);
    }
    return candidates;
}

}  // namespace cellproof
