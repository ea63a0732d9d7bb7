#include "base/text.hpp"
#include "figure/split_tree.hpp"
#include "viewer/steps/advanced/advanced.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

std::string colouringOfSplit(int population) {
    return "partition/icim:" + std::to_string(population);
}

void showSplitGenes(App& app, const model::Icim& icim, int place) {
    ui::heading("The " + countOf(icim.populations[place].genes, "gene") + " of this split");
    if (const Texts* genes = app.engine.ask<Texts>("icim/genes/" + std::to_string(place)))
        ui::paragraph(listOf(*genes, genes->size()));
    for (const model::Icim::Population& side : icim.populations) {
        if (side.stopped && side.parent == place)
            ui::hint("The side of " + countOf(side.cells, "cell") + " was not split: " + *side.stopped + ".");
    }
}

}  // namespace

void splitsPanel(App& app) {
    const model::Icim& icim = *app.engine.state().summary.icim;
    if (const auto& reason = icim.populations.front().stopped) {
        return ui::note(
            "ICIM made no split: " + *reason + ". Loosen its settings under Advanced, Genes, or use variable genes.",
            ui::Tone::Warning);
    }
    std::vector<TreeSplit> splits;
    std::vector<int> placeOfRow, rowOfPlace(icim.populations.size());
    std::optional<int> selected;
    for (int place = 0; place < std::ssize(icim.populations); ++place) {
        const model::Icim::Population& population = icim.populations[place];
        if (population.stopped) continue;
        if (app.view.colouring == colouringOfSplit(place)) selected = splits.size();
        rowOfPlace[place] = splits.size();
        placeOfRow.push_back(place);
        splits.push_back({population.parent ? std::optional(rowOfPlace[*population.parent]) : std::nullopt,
                          {population.sides.at(0), population.sides.at(1)},
                          population.genes});
    }
    showFindings(app, "genes");
    if (const auto row = ui::figure(splitTreeFigure(std::move(splits), selected)))
        app.view.colouring = colouringOfSplit(placeOfRow[*row]);
    if (selected) return showSplitGenes(app, icim, placeOfRow[*selected]);
    ui::hint("Click a split to see its genes, and its two sides on the map.");
}

}  // namespace cellproof::viewer
