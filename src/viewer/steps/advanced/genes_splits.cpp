#include <map>

#include "base/text.hpp"
#include "figure/split_tree.hpp"
#include "viewer/app.hpp"
#include "viewer/steps/advanced/genes.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

std::string colouringOf(int population) {
    return "partition/icim:" + std::to_string(population);
}

void showSplit(App& app, const Json& populations, int place) {
    const ui::Texts genes = app.engine.query("icim/genes/" + std::to_string(place)).json.texts();
    ui::heading("The " + countOf(populations[place]["genes"].integer(), "gene") + " of this split");
    ui::paragraph(listOf(genes, genes.size()));
    for (const Json& side : populations.items()) {
        if (side["stopped"].exists() && side["parent"].integer() == place) {
            ui::hint("The side of " + countOf(side["cells"].integer(), "cell") +
                     " was not split: " + side["stopped"].text() + ".");
        }
    }
}

}  // namespace

void genesSplitsTab(App& app) {
    if (app.engine.plan()["genes"]["source"].text() != "icim") {
        return ui::note("Only ICIM splits the cells. Choose icim as the gene source.");
    }
    const Json populations = app.engine.summary()["icim"]["populations"];
    if (!populations.exists()) return ui::note("The splits appear here once the study has run.");
    if (populations[0]["stopped"].exists()) {
        return ui::note("ICIM made no split: " + populations[0]["stopped"].text() +
                            ". Loosen its settings under Source, or use variable genes.",
                        ui::Tone::Warning);
    }
    std::vector<TreeSplit> splits;
    std::vector<int> placeOfRow;
    std::map<int, int> rowOfPlace;
    std::optional<int> selected;
    for (int place = 0; place < populations.size(); ++place) {
        const Json population = populations[place], parent = population["parent"], sides = population["sides"];
        if (population["stopped"].exists()) continue;
        if (app.view.colouring == colouringOf(place)) selected = splits.size();
        rowOfPlace[place] = splits.size();
        placeOfRow.push_back(place);
        splits.push_back({parent.exists() ? std::optional(rowOfPlace[parent.integer()]) : std::nullopt,
                          {sides[0].integer(), sides[1].integer()},
                          population["genes"].integer()});
    }
    showFindings(app, "genes");
    if (const auto row = ui::figure(splitTreeFigure(std::move(splits), selected)))
        app.view.colouring = colouringOf(placeOfRow[*row]);
    if (selected) return showSplit(app, populations, placeOfRow[*selected]);
    ui::hint("Click a split to see its genes, and its two sides on the map.");
}

}  // namespace cellproof::viewer
