#include <algorithm>

#include "base/text.hpp"
#include "viewer/steps/plots/heatmap_screen.hpp"
#include "viewer/steps/plots/plots.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

struct HeatmapView {
    bool singleCells = true;
    bool zScores = true;
    // These three need the engine.
    bool clusteredGenes = false;
    bool geneTree = false;
    bool cellTree = false;
    Texts bars;  // The queries of those beside the groups and the open keys.
    KeptWhileSame<plots::CellHeatmap> heatmap;
    HeatmapScreen screen;
};

/// Measures, and the columns that are not sealed.
std::vector<Colouring> optionalBars(Engine& engine) {
    std::vector<Colouring> bars = colourings(engine, "");
    std::erase_if(bars, [](const Colouring& bar) { return bar.categorical() && !bar.query.starts_with("column/"); });
    return bars;
}

void chooseBars(App& app, HeatmapView& view) {
    Texts queries{""}, titles{"Add a bar above the cells…"};
    for (const Colouring& bar : optionalBars(app.engine)) {
        const ui::IdScope scope(bar.query);
        if (std::ranges::count(view.bars, bar.query) == 0) {
            queries.push_back(bar.query);
            titles.push_back(bar.title);
        } else if (textWithButton(bar.title, "Remove")) {
            std::erase(view.bars, bar.query);
        }
    }
    const int chosen = ui::dropdown("Bar to add", titles, 0, 0, titles.size() > 1).value_or(0);
    if (chosen > 0) view.bars.push_back(queries[chosen]);
}

struct ShownBar {
    Colouring colouring;
    Values values;
};

std::vector<ShownBar> barsToShow(Engine& engine, const HeatmapView& view) {
    std::vector<ShownBar> bars;
    for (const Colouring& bar : colourings(engine, "")) {
        if (!bar.query.starts_with("key/") && std::ranges::count(view.bars, bar.query) == 0) continue;
        if (const Values values = engine.query(bar.query).values)
            bars.push_back({*colouringFor(engine, bar.query), values});
    }
    return bars;
}

void addShownBar(plots::CellHeatmap& heatmap, const ShownBar& bar, const model::State& state) {
    const Colouring& colouring = bar.colouring;
    if (colouring.categorical())
        heatmap.addBar(plots::columnGroups(colouring.title, *bar.values, colouring.categories,
                                           plots::withOrderOf(colouring.title, state.summary, state.presentation)));
    else
        heatmap.addBar(colouring.title, *bar.values, colouring.kind == Colouring::Kind::Logarithmic);
}

void showSingleCells(App& app, HeatmapView& view, const PlottedGroups& groups) {
    const model::Presentation& presentation = app.engine.state().presentation;
    const PlottedGenes genes = view.clusteredGenes ? PlottedGenes() : plottedGenes(app);
    if (!view.clusteredGenes && explainMissingGenes(genes)) return;
    PlotInputs inputs{{}, view.zScores ? "z" : ""};
    inputs += genes.inputs;
    inputs += groups.inputs;

    const model::Heatmap* arranged = nullptr;
    Values values;
    if (view.clusteredGenes || view.geneTree || view.cellTree) {
        model::HeatmapRequest request{{}, view.zScores, view.geneTree, view.cellTree};
        for (const plots::CellValues& gene : genes.genes) request.genes.push_back(gene.name);
        const std::string query = "heatmap/" + jsonText(toJson(request));
        arranged = app.engine.ask<model::Heatmap>(query);
        values = arranged != nullptr ? app.engine.query(arranged->values).values : nullptr;
        if (!values || values->size() != arranged->genes.size() * arranged->cells.size())
            return ui::hint("Arranging the genes and cells…");
        for (const std::string& note : arranged->notes) ui::note(note, ui::Tone::Warning);
        inputs += {{values}, query};
    }
    const std::vector<ShownBar> bars = barsToShow(app.engine, view);
    for (const ShownBar& bar : bars) inputs += {{bar.values}, std::to_string(bar.colouring.categories.size())};
    const plots::CellHeatmap& heatmap = view.heatmap.get(inputs, [&] {
        plots::CellHeatmap made = arranged != nullptr ? plots::cellHeatmap(*arranged, *values, *groups, view.zScores)
                                                      : plots::cellHeatmap(genes.genes, *groups, view.zScores);
        for (const ShownBar& bar : bars) addShownBar(made, bar, app.engine.state());
        view.screen.reset(made.figure);
        return made;
    });

    const Figure heading = heatmap.heading(presentation);
    offerTitle(app, heading.name, heading.title);
    const Box area = ui::nextBox(0, ImGui::GetContentRegionAvail().y);
    const float footer = area.bottom - ui::controlHeight, fit = area.right - ui::buttonWidth("Fit");
    view.screen.draw(heatmap, heading, footer - 2);
    ui::drawText({area.left, footer, fit - 8, area.bottom}, heatmap.extent() + " Drag to move, scroll to zoom.",
                 ui::Font::Small, ui::theme().muted);
    ui::moveTo({fit, footer});
    if (ui::button("Fit")) view.screen.reset(heatmap.figure);
}

}  // namespace

void heatmapPanel(App& app) {
    auto& view = app.view.of<HeatmapView>();
    editGeneList(app);
    const auto chooseEither = [](bool& second, const ui::Setting& setting, const Texts& options) {
        second = ui::choice(setting, options, second).value_or(second) == 1;
    };
    chooseEither(view.singleCells, {"Tiles", "Single cells show how alike a group is."},
                 {"Means of groups", "Single cells"});
    chooseEither(view.zScores, {"Values", "z-scores put weak and strong genes on one scale."},
                 {"Expression", "z-scores by gene"});
    if (view.singleCells) {
        if (!app.engine.state().shared) {
            tickBox("Order the cells by a dendrogram", view.cellTree);
            tickBox("Order the genes by a dendrogram", view.geneTree);
            tickBox("Show all genes that were clustered", view.clusteredGenes);
        }
        chooseBars(app, view);
    }
    chooseGrouping(app);
    editAppearance(app, {app.engine.state().presentation.groupedBy});
}

void heatmapCentre(App& app) {
    auto& view = app.view.of<HeatmapView>();
    const model::Presentation& presentation = app.engine.state().presentation;
    const PlottedGroups groups = plottedGroups(app, presentation.groupedBy);
    if (explainMissingGroups(groups)) return;
    if (view.singleCells) return showSingleCells(app, view, groups);
    const PlottedGenes genes = plottedGenes(app);
    if (explainMissingGenes(genes)) return;
    showPlot(app, view.zScores ? "z-scores" : "means", {genes.inputs, groups.inputs},
             [&] { return plots::heatmap(genes.genes, *groups, presentation, view.zScores); });
}

}  // namespace cellproof::viewer
