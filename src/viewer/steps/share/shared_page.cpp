// The steps that differ inside a shared page, which has recorded answers in place of an engine.
#include <algorithm>

#include "base/text.hpp"
#include "viewer/app.hpp"
#include "viewer/host.hpp"
#include "viewer/steps/share/share.hpp"
#include "viewer/steps/types/markers.hpp"
#include "viewer/steps/types/names.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer {
namespace {

void explainSharedName(App& app, const Json& named) {
    const ui::IdScope scope("evidence");
    ui::gap();
    if (!named["own"].text().empty()) ui::paragraph("The author chose this name. The rule's reasoning:");
    ui::paragraph(named["reason"].text());
    const Json evidence = named["evidence"];
    if (evidence.size() == 0) return;
    const auto geneAt = [&](int row) { return evidence[row]["gene"].text(); };
    const auto cell = [&](int row, int column) {
        return column == 2 ? percent(evidence[row]["detected"].number())
                           : evidence[row][column == 0 ? "type" : "gene"].text();
    };
    const auto clicked =
        ui::choiceTable({{"Type"}, {"Gene"}, {"Cells", Align::Right}}, evidence.size(), cell, {.label = geneAt});
    if (clicked) app.view.colouring = "gene/" + geneAt(*clicked);
    ui::gap();
}

}  // namespace

void overviewPanel(App& app) {
    const model::Shared& shared = *app.engine.state().shared;
    if (const std::string notes = app.engine.state().authorNotes; !notes.empty()) {
        ui::finding("The author's notes", notes);
    }
    ui::paragraph("This is a finished study, saved as one page. You can explore it, but not change it.");
    colourByGene(app);
    ui::heading("In this page");
    for (const std::string& line : shared.contents) ui::hint(line);
    ui::heading("Files");
    float room = 0;
    for (const std::string& file : shared.files) {
        const float width = ui::buttonWidth(file) + 8;
        if (width <= room) {
            ui::sameLine();
        } else {
            room = ui::availableWidth();
        }
        room -= width;
        if (ui::button(file)) host::saveFile(file);
    }
}

void sharedMarkersPanel(App& app) {
    const ui::Texts recorded = app.engine.state().shared->markerPartitions;
    std::string& partition = app.view.of<MarkersView>().partition;
    if (!partition.empty() && std::ranges::count(recorded, partition) == 0) {
        app.view.problem = "This page has no markers for those groups. Open the data in Cellproof itself to find them.";
        partition.clear();
    }
    markersPanel(app);
    ui::hint("This page lists only the best markers of each cluster, and the table's search covers only those.");
}

void sharedNamesPanel(App& app) {
    showFindings(app, "names");
    ui::Texts partitions;
    for (const auto& [name, partition] : app.engine.summary()["partitions"].members()) {
        if (partition["names"].exists()) partitions.push_back(name);
    }
    if (partitions.empty()) return ui::note("The clusters have no names.");
    const std::string partition = choosePartition(app, partitions);
    const Json clusters = app.engine.query("names/" + partition).json["clusters"];
    int& chosen = app.view.of<NamesView>().openCluster;
    ui::hint("Click a cluster to see its evidence.");
    for (int cluster = 0; cluster < clusters.size(); ++cluster) {
        const ui::IdScope scope(cluster);
        const bool open = cluster == chosen;
        const bool pressed = clusterRow(app, partition, cluster, open ? RowMark::Open : RowMark::Closed);
        if (open) explainSharedName(app, clusters[cluster]);
        if (!pressed) continue;
        chosen = open ? -1 : cluster;
        app.view.colouring = "partition/" + partition;
    }
}

void refuseMissingColouring(App& app) {
    View& view = app.view;
    if (view.colouring.empty() || view.colouring == view.of<ShareView>().lastColouring) return;
    const Answer answer = app.engine.query(view.colouring);
    if (!answer.arrived) return;
    if (answer.values) {
        view.of<ShareView>().lastColouring = view.colouring;
        view.problem.clear();
        return;
    }
    constexpr std::string_view genePrefix = "gene/";
    view.problem = view.colouring.starts_with(genePrefix)
                       ? "The gene “" + view.colouring.substr(genePrefix.size()) +
                             "” was left out of this page, which says nothing about its expression. Ask the author "
                             "for a page with all genes."
                       : "That colouring was left out of this page. Ask the author for result.h5ad.";
    view.colouring = view.of<ShareView>().lastColouring;
}

}  // namespace cellproof::viewer
