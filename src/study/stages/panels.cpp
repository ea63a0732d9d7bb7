#include "study/stages/panels.hpp"

#include <algorithm>

#include "study/assets.hpp"
#include "study/settings.hpp"

namespace cellproof {
namespace {

std::optional<int> typeCalled(const std::vector<CellType>& types, const std::string& name) {
    const auto found = std::ranges::find(types, name, &CellType::name);
    return found == types.end() ? std::nullopt : std::optional<int>(found - types.begin());
}

void readTypes(Panel& panel) {
    for (const Json& listed : panel.listed) {
        CellType type{.name = listed.at("name"),
                      .listedGenes = static_cast<int>(listed.at("genes").size()),
                      .subtypesByLevel = listed.at("subtypes_by") == "level"};
        if (const Json& within = listed.at("within"); !within.is_null()) {
            type.within = typeCalled(panel.types, within);
            if (!type.within) {
                panel.notes.push_back("In the panel, “" + type.name +
                                      "” counts as a main type, because no type before " + "it is called “" +
                                      within.get<std::string>() + "”.");
            }
        }
        panel.types.push_back(std::move(type));
    }
    for (std::size_t i = 0; i < panel.types.size(); ++i) {
        for (const Json& name : panel.listed[i].at("outranks")) {
            if (const auto other = typeCalled(panel.types, name)) {
                panel.types[i].outranks.push_back(*other);
            } else {
                panel.notes.push_back("In the panel, “" + panel.types[i].name + "” outranks “" +
                                      name.get<std::string>() + "”, but no type is called that.");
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
        for (const std::string& name : panel.listed[i].at("genes").get<std::vector<std::string>>()) {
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

PanelCandidates panelCandidates(const Plan& plan, const Genes& genes, const GeneIndex& index) {
    const std::string wanted = plan.text("/names/panel");
    PanelCandidates candidates;
    if (wanted == "own") candidates.panels.push_back({"own", "Your own panel", plan.at("/names/own_panel")});
    for (const std::string& id : assetsIn("panels")) {
        const Json file = asset("panels/" + id);
        if (id != wanted && !(wanted == "auto" && file.value("automatic", false))) continue;
        candidates.panels.push_back(
            {id, file.at("title"), checkedSetting(id, file.at("types"), settingRules().at("/names/own_panel"))});
    }
    for (Panel& panel : candidates.panels) {
        readTypes(panel);
        findGenes(panel, genes, index, candidates.genes);
    }
    return candidates;
}

Json builtInPanels() {
    Json list = Json::array();
    for (const std::string& id : assetsIn("panels")) {
        list.push_back({{"id", id}, {"title", asset("panels/" + id).at("title")}});
    }
    return list;
}

}  // namespace cellproof
