#include "viewer/panels/names.hpp"

#include <utility>

#include "base/text.hpp"
#include "viewer/panels/parts.hpp"
#include "viewer/ui/draw.hpp"

namespace cellproof::viewer {
namespace {

void giveName(const App& app, const std::string& groups, int cluster, const std::string& name) {
    const std::string record = Record().text("groups", groups).number("cluster", cluster).text("name", name).json();
    const bool blank = name.find_first_not_of(' ') == std::string::npos;
    const Json given = app.engine.plan().at("/names/own");
    for (int i = 0; i < given.size(); ++i) {
        if (given[i]["groups"].text() != groups || given[i]["cluster"].integer() != cluster) continue;
        return changeNaming(app, blank ? removeCommand("/names/own", i)
                                       : setCommand("/names/own/" + std::to_string(i)).encoded("value", record));
    }
    if (!blank) changeNaming(app, setCommand("/names/own/-").encoded("value", record));
}

void showEvidence(App& app, const Json& evidence) {
    if (evidence.size() == 0) return;
    const ui::IdScope scope("evidence");
    const auto geneAt = [&](int row) { return evidence[row]["gene"].text(); };
    const auto cell = [&](int row, int column) {
        const Json gene = evidence[row];
        if (column == 0)
            return row > 0 && evidence[row - 1]["type"].text() == gene["type"].text() ? "" : gene["type"].text();
        if (column == 1) return geneAt(row);
        if (column == 2) return percent(gene["detected"].number());
        return decimal(gene[column == 3 ? "mean" : "enrichment"].number(), 2);
    };
    ui::RowChoice choice{.label = geneAt};
    for (int row = 0; row < evidence.size(); ++row) {
        if (app.view.colouring == "gene/" + geneAt(row)) choice.selected = row;
    }
    const auto clicked =
        ui::choiceTable({{"Type"}, {"Gene"}, {"Cells", Align::Right}, {"Level", Align::Right}, {"Score", Align::Right}},
                        evidence.size(), cell, choice);
    if (clicked) app.view.colouring = "gene/" + geneAt(*clicked);
}

void showCluster(App& app, const std::string& partition, const Json& names, int cluster) {
    const Json named = names["clusters"][cluster];
    ui::gap();
    ui::paragraph(named["reason"].text());
    const ui::Setting field{"Your name", "Shown instead of the rule's. Both are scored against a key."};
    if (const auto name = ui::textSetting(field, named["own"].text(), named["rule"].text())) {
        giveName(app, names["groups"].text(), cluster, *name);
    }
    showEvidence(app, named["evidence"]);
    const Json top = app.engine.query("markers/" + partition).json["top"][cluster];
    ui::Texts genes = top.texts("gene");
    if (genes.size() > 8) genes.resize(8);
    if (!genes.empty()) ui::hint("Best markers: " + listOf(genes, genes.size()) + ".");
    ui::gap();
}

/// A row for each cluster. The chosen one is followed by its evidence.
void showNamedClusters(App& app, const std::string& partition) {
    const Json names = app.engine.query("names/" + partition).json;
    const Json sizes = app.engine.summary()["partitions"][partition]["sizes"];
    int& chosen = app.view.names.openCluster;
    ui::hint("Click a cluster to see its evidence, or to give it your own name.");
    for (int cluster = 0; cluster < names["clusters"].size(); ++cluster) {
        const ui::IdScope scope(cluster);
        const Box row = ui::reserve(0, 24);
        const ui::Touch touch = ui::control("Cluster " + std::to_string(cluster), row);
        const bool open = cluster == chosen;
        if (open || touch.hovered) ui::fill(row.inset(0, -3), ui::theme().accent.withAlpha(open ? .14f : .07f), 4);
        ui::drawDot({row.left + 12, row.centre().y}, 5, categoryColour(cluster));
        ui::drawText({row.left + 26, row.top, row.right - 100, row.bottom}, clusterTitle(app, partition, cluster),
                     open ? ui::Font::Strong : ui::Font::Body, ui::theme().text);
        ui::drawText(row.inset(8, 0), countOf(sizes[cluster].integer(), "cell"), ui::Font::Small, ui::theme().muted,
                     Align::Right);
        if (open) showCluster(app, partition, names, cluster);
        if (!touch.pressed) continue;
        chosen = open ? -1 : cluster;
        app.view.colouring = "partition/" + partition;
    }
}

/// Naming takes a moment, so a changed threshold or panel needs no press of Continue.
void keepNamed(App& app) {
    const Json& state = app.engine.state();
    if (app.engine.busy() || app.engine.stageDone("names") || state["error"].exists()) return;
    const int revision = state["revision"].integer();
    if (std::exchange(app.view.names.ranAtRevision, revision) == revision) return;
    app.engine.send(Command("run").text("stage", "names"));
}

}  // namespace

void changeNaming(const App& app, const Record& command) {
    app.engine.send(command);
    app.engine.send(Command("run"));
}

void namesPanel(App& app) {
    keepNamed(app);
    showFindings(app, "names");
    NamesView& view = app.view.names;
    view.tab = ui::tabs({"Clusters", "Panel"}, view.tab).value_or(view.tab);
    if (view.tab == 1) return markerPanelEditor(app);

    ui::Texts partitions;
    for (const auto& [name, partition] : app.engine.summary()["partitions"].members()) {
        if (partition["names"].exists()) partitions.push_back(name);
    }
    if (partitions.empty()) return ui::hint(app.engine.busy() ? "Naming…" : "Continue the study to name the clusters.");
    showNamedClusters(app, choosePartition(app, partitions));
}

}  // namespace cellproof::viewer
