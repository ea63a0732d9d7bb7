#include <algorithm>
#include <array>
#include <ranges>

#include "base/text.hpp"
#include "figure/p_value.hpp"
#include "plots/comparison.hpp"
#include "viewer/steps/compare/compare.hpp"
#include "viewer/steps/types/types.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

using MarkerRow = model::Markers::Row;

constexpr int markersToPlot = 10;

struct ClusterMarkersView {
    std::string filter;
    ui::Sorting sorting{.column = -1};  // Until a title is clicked, the rows keep the engine's order.
};

struct PlannedPathways {
    static constexpr auto place = "/pathways";
    std::string test;
};

void sortMarkerRows(std::vector<MarkerRow>& rows, ui::Sorting sorting) {
    constexpr std::array numbers{&MarkerRow::logFoldChange, &MarkerRow::inside, &MarkerRow::outside,
                                 &MarkerRow::adjustedP};
    if (sorting.column < 0) return;
    if (sorting.column == 0) {
        std::ranges::stable_sort(rows, {}, &MarkerRow::gene);
    } else {
        std::ranges::stable_sort(rows, {}, numbers[sorting.column - 1]);
    }
    if (sorting.descending) std::ranges::reverse(rows);
}

void listMarkerRows(App& app, std::vector<MarkerRow> rows, const std::string& cluster) {
    ui::Sorting& sorting = app.view.of<ClusterMarkersView>().sorting;
    sortMarkerRows(rows, sorting);
    const auto cell = [&](int place, int column) {
        const MarkerRow& row = rows[place];
        if (column == 0) return row.gene;
        // Where no other cell has the gene, the number only reflects what is added to avoid dividing by zero.
        if (column == 1) return row.logFoldChange > 20 ? std::string("> 20") : decimal(row.logFoldChange, 1);
        return column == 4 ? pValueText(row.adjustedP) : percent(column == 2 ? row.inside : row.outside);
    };
    const int shown =
        std::ranges::find(rows, app.view.colouring, [](const MarkerRow& row) { return "gene/" + row.gene; }) -
        rows.begin();
    const auto clicked = ui::choiceTable(
        {{"Gene"},
         {"log2 FC", Align::Right},
         {"In it", Align::Right},
         {"Elsewhere", Align::Right},
         {"Adj. p", Align::Right}},
        rows.size(), cell, {[&](int place) { return rows[place].gene; }, shown, &sorting}, "Markers, " + cluster);
    if (clicked) app.view.colouring = *clicked == shown ? "" : "gene/" + rows[*clicked].gene;
}

}  // namespace

void showClusterMarkers(App& app, const CurrentClusters& clusters, int cluster) {
    const auto* markers = app.engine.ask<model::Markers>("markers/" + clusters.partition);
    if (markers == nullptr || std::ssize(markers->top) != clusters.count()) return ui::hint("Finding the markers…");
    const std::vector<MarkerRow>& top = markers->top[cluster];
    if (ui::button("Plot the top ten", !top.empty())) {
        Texts genes;
        for (const MarkerRow& row : top | std::views::take(markersToPlot)) genes.push_back(row.gene);
        plotGenes(app, genes);
    }
    ui::sameLine();
    std::string& filter = app.view.of<ClusterMarkersView>().filter;
    filter = ui::textField("Search the markers", filter, "Search genes").value_or(filter);
    if (!markers->antibodies.empty()) {
        Texts antibodies;
        for (const std::string& name : markers->antibodies[cluster]) antibodies.push_back(name + " (antibody)");
        geneChips("Proteins", antibodies, app.view.colouring);
    }
    const auto* rows = filter.empty()
                           ? &top
                           : app.engine.ask<std::vector<MarkerRow>>("marker_search/" + clusters.partition + "/" +
                                                                    std::to_string(cluster) + "/" + filter);
    if (rows == nullptr) return ui::hint("Searching…");
    if (rows->empty() && filter.empty()) return ui::note("No gene is higher here than in the other cells.");
    if (rows->empty()) {
        return ui::note((app.engine.state().shared ? "No top marker's name contains “" : "No gene's name contains “") +
                        filter + "”. Try fewer letters.");
    }
    listMarkerRows(app, *rows, clusters.title(cluster));
    ui::hint(
        "Click a gene to colour the map. The shares are of cells that have the gene. The clusters were drawn from "
        "these same counts, so the p-values rank genes but do not prove a cluster.");
}

void showClusterPathways(App& app, const CurrentClusters& clusters, int cluster) {
    if (!app.engine.stageDone("pathways")) {
        if (app.engine.state().shared) return ui::note("The author did not test the markers' pathways.");
        if (app.engine.planned<PlannedPathways>().test == "all") return ui::hint("Finding the pathways…");
        if (ui::button("Find the markers' pathways"))
            changeAndRun(app, setCommand("/pathways/test").text("value", "all"));
        return;
    }
    chooseGeneSets(app);
    const auto* all = app.engine.ask<std::vector<model::Pathway>>("marker_pathways/" + std::to_string(cluster));
    if (all == nullptr) return;
    // What is low in a cluster describes the other clusters.
    std::vector<model::Pathway> sets = *all;
    std::erase_if(sets, [](const model::Pathway& set) { return !set.up; });
    if (sets.empty()) return ui::note("No gene set stands out among this cluster's markers, or none could be tested.");
    for (const std::string& collection : plots::collectionsOf(sets)) {
        const std::vector<model::Pathway> drawn = plots::clearestPathways(sets, collection);
        if (const auto clicked = ui::figure(plots::markerPathwaysOf(clusters.title(cluster), drawn)))
            plotGenes(app, drawn[*clicked].genes);
    }
    ui::hint("Point at a set to see its leading genes, and click it to plot them.");
}

}  // namespace cellproof::viewer
