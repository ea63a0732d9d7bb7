#include "viewer/steps/types/markers.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "figure/dot_plot.hpp"
#include "figure/p_value.hpp"
#include "viewer/app.hpp"
#include "viewer/host.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

constexpr std::array<std::string_view, 6> fields{"gene", "z", "log_fold_change", "inside", "outside", "adjusted_p"};

std::string cellText(const Json& row, std::string_view field) {
    const double value = row[field].number();
    if (field == "gene") return row[field].text();
    if (field == "inside" || field == "outside") return percent(value);
    if (field != "adjusted_p") return decimal(value, 1);
    return pValueText(value);
}

void sortRows(std::vector<Json>& rows, ui::Sorting sorting) {
    if (sorting.column < 0) return;
    const std::string_view field = fields[sorting.column];
    const auto less = [&](const Json& a, const Json& b) {
        return field == "gene" ? a[field].text() < b[field].text() : a[field].number() < b[field].number();
    };
    std::ranges::stable_sort(
        rows, [&](const Json& a, const Json& b) { return sorting.descending ? less(b, a) : less(a, b); });
}

void showRows(App& app, std::vector<Json> rows) {
    sortRows(rows, app.view.of<MarkersView>().sorting);
    const auto geneAt = [&](int row) { return rows[row]["gene"].text(); };
    ui::RowChoice choice{.label = geneAt, .sorting = &app.view.of<MarkersView>().sorting};
    for (int row = 0; row < rows.size(); ++row) {
        if (app.view.colouring == "gene/" + geneAt(row)) choice.selected = row;
    }
    const auto clicked = ui::choiceTable(
        {{"Gene"},
         {"z", Align::Right},
         {"log2 FC", Align::Right},
         {"In", Align::Right},
         {"Out", Align::Right},
         {"Adj. p", Align::Right}},
        rows.size(), [&](int row, int column) { return cellText(rows[row], fields[column]); }, choice);
    if (clicked) app.view.colouring = "gene/" + geneAt(*clicked);
}

void showTable(App& app, const std::string& partition, const Json& markers) {
    MarkersView& view = app.view.of<MarkersView>();
    ui::Texts clusters;
    for (int cluster = 0; cluster < markers["sizes"].size(); ++cluster) {
        clusters.push_back(clusterTitle(app, partition, cluster) + " (" +
                           countOf(markers["sizes"][cluster].integer(), "cell") + ")");
    }
    if (view.cluster >= clusters.size()) view.cluster = 0;
    if (clusters.empty()) return ui::note("These groups have no clusters: every cell is unassigned. Choose others.");
    view.cluster = ui::dropdown("Cluster", clusters, view.cluster, ui::availableWidth() * .6f).value_or(view.cluster);
    ui::sameLine();
    view.filter = ui::textField("Search the table", view.filter, "Search genes").value_or(view.filter);
    const Json rows =
        view.filter.empty()
            ? markers["top"][view.cluster]
            : app.engine.query("marker_search/" + partition + "/" + std::to_string(view.cluster) + "/" + view.filter)
                  .json;
    if (!rows.exists()) return ui::hint("Searching…");
    if (rows.size() == 0) {
        return ui::note(view.filter.empty() ? "No gene is higher here than in the other cells. Choose another cluster."
                                            : "No gene's name contains “" + view.filter + "”. Try fewer letters.");
    }
    ui::hint(
        "Click a gene to colour the map. In and Out are the shares of cells that have it, inside the cluster and "
        "outside.");
    showRows(app, rows.items());
}

void showDots(App& app, const std::string& partition, const Json& dots) {
    DotPlot plot{.title = "The best markers of each cluster", .colours = clusterColours(app.engine, partition)};
    for (const Json& dot : dots.items()) {
        if (app.view.colouring == "gene/" + dot["gene"].text()) plot.selected = plot.rows.size();
        DotPlot::Row& row = plot.rows.emplace_back(dot["gene"].text());
        for (const Json& mean : dot["means"].items()) row.means.push_back(mean.number());
        for (const Json& share : dot["detected"].items()) row.detected.push_back(share.number());
    }
    if (plot.rows.empty()) return ui::note("These groups have no markers. Choose other groups.");
    if (const auto clicked = ui::figure(dotPlotFigure(std::move(plot)))) {
        app.view.colouring = "gene/" + dots[*clicked]["gene"].text();
    }
}

}  // namespace

void colourByGene(App& app) {
    MarkersView& view = app.view.of<MarkersView>();
    // The field empties once the map no longer shows its gene, so that the same name can be entered again.
    if (!view.awaitingGene && !app.view.colouring.starts_with("gene/")) view.soughtGene.clear();
    if (const auto typed = ui::textField("Colour by a gene", view.soughtGene, "Colour the map by any gene")) {
        view.soughtGene = *typed;
        view.awaitingGene = !typed->empty();
    }
    if (!view.awaitingGene) return;
    const Json found = app.engine.query("genes/" + view.soughtGene).json;
    if (!found.exists()) return;
    std::string gene = found["exact"].text();
    if (gene.empty()) {
        const ui::Texts similar = found["similar"].texts();
        ui::note("There is no gene “" + view.soughtGene + "”. " +
                     (similar.empty() ? "Check its spelling, or try its id." : "These have similar names."),
                 ui::Tone::Warning);
        const ui::IdScope scope("similar");
        const auto clicked =
            similar.empty() ? std::nullopt
                            : ui::choiceTable({{"Gene"}}, similar.size(), [&](int row, int) { return similar[row]; },
                                              {.label = [&](int row) { return similar[row]; }});
        if (!clicked) return;
        gene = similar[*clicked];
    }
    app.view.colouring = "gene/" + gene;
    view.soughtGene = gene;
    view.awaitingGene = false;
}

std::string choosePartition(App& app, const ui::Texts& partitions) {
    MarkersView& view = app.view.of<MarkersView>();
    const Json known = app.engine.query("partitions").json;
    ui::Texts titles;
    for (const std::string& name : partitions) titles.push_back(known[name]["title"].text());
    if (const auto chosen = ui::dropdown("Partition", titles, placeOf(partitions, view.partition))) {
        view.partition = partitions[*chosen];
        view.cluster = 0;
        app.view.colouring = "partition/" + view.partition;
    }
    return partitions[placeOf(partitions, view.partition)];
}

std::string clusterTitle(const App& app, const std::string& partition, int cluster) {
    const Json name = app.engine.summary()["partitions"][partition]["names"][cluster];
    return name.exists() ? std::to_string(cluster) + ": " + name.text() : "Cluster " + std::to_string(cluster);
}

void markersPanel(App& app) {
    ui::Texts partitions;
    for (const auto& [name, partition] : app.engine.query("partitions").json.members()) partitions.push_back(name);
    if (partitions.empty()) return;
    showFindings(app, "markers");
    colourByGene(app);
    const std::string partition = choosePartition(app, partitions);
    MarkersView& view = app.view.of<MarkersView>();
    view.tab = ui::tabs({"Table", "Dot plot"}, view.tab).value_or(view.tab);
    const Json markers = app.engine.query("markers/" + partition).json;
    if (!markers.exists()) return ui::hint("Finding the markers of these groups…");
    if (view.tab == 0) {
        showTable(app, partition, markers);
    } else {
        showDots(app, partition, markers["dots"]);
    }
    if (ui::button("Save markers.csv")) host::saveFile("markers.csv");
}

}  // namespace cellproof::viewer
