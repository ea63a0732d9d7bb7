#include "viewer/steps/types/names.hpp"

#include <utility>

#include "base/text.hpp"
#include "figure/matched_colours.hpp"
#include "viewer/app.hpp"
#include "viewer/steps/types/markers.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

void giveName(const App& app, const std::string& partition, int cluster, const std::string& name) {
    app.engine.send(Command("edit_groups")
                        .text("edit", "rename")
                        .text("partition", partition)
                        .number("group", cluster)
                        .text("name", name));
}

void showEvidence(App& app, const Json& evidence) {
    if (evidence.size() == 0) return;
    const ui::IdScope scope("evidence");
    const auto geneAt = [&](int row) { return evidence[row]["gene"].text(); };
    const auto cell = [&](int row, int column) -> std::string {
        const Json gene = evidence[row];
        if (column == 0)
            return row > 0 && evidence[row - 1]["type"].text() == gene["type"].text() ? "" : gene["type"].text();
        if (column == 1) return geneAt(row);
        if (column == 2) return percent(gene["detected"].number());
        if (column == 4 && gene["speaks_for"].exists()) return gene["speaks_for"].flag() ? "for" : "against";
        return decimal(gene[column == 3 ? "mean" : "enrichment"].number(), 2);
    };
    ui::RowChoice choice{.label = geneAt};
    for (int row = 0; row < evidence.size(); ++row) {
        if (app.view.colouring == "gene/" + geneAt(row)) choice.selected = row;
    }
    const auto clicked = ui::choiceTable({{"Type"},
                                          {"Gene"},
                                          {"Cells", Align::Right},
                                          {"Level", Align::Right},
                                          {evidence[0]["speaks_for"].exists() ? "Speaks" : "Score", Align::Right}},
                                         evidence.size(), cell, choice);
    if (clicked) app.view.colouring = "gene/" + geneAt(*clicked);
}

void showCluster(App& app, const std::string& partition, const Json& names, int cluster) {
    const Json named = names["clusters"][cluster];
    ui::gap();
    ui::Texts genes = app.engine.query("markers/" + partition).json["top"][cluster].texts("gene");
    if (genes.size() > 8) genes.resize(8);
    if (!genes.empty()) ui::paragraph("Best markers: " + listOf(genes, genes.size()) + ".");
    if (const ui::Texts antibodies = app.engine.query("markers/" + partition).json["antibodies"][cluster].texts();
        !antibodies.empty())
        ui::paragraph("Antibodies: " + listOf(antibodies, 8) + ".");
    ui::paragraph(named["reason"].text());
    nameEditor(app, partition, cluster);
    showEvidence(app, named["evidence"]);
    ui::gap();
}

/// A row for each cluster. The chosen one is followed by its evidence.
void showNamedClusters(App& app, const std::string& partition) {
    const Json names = app.engine.query("names/" + partition).json;
    // Asked for before a row opens, or its fields would move as each answer came.
    const bool hasMarkers = app.engine.query("markers/" + partition).arrived;
    if (!app.engine.query("panel").arrived || !hasMarkers) return;
    int& chosen = app.view.of<NamesView>().openCluster;
    ui::hint("Click a cluster to see its evidence, or to give it your own name.");
    for (int cluster = 0; cluster < names["clusters"].size(); ++cluster) {
        const ui::IdScope scope(cluster);
        const bool open = cluster == chosen;
        const bool pressed = clusterRow(app, partition, cluster, open ? RowMark::Open : RowMark::Closed);
        if (open) showCluster(app, partition, names, cluster);
        if (!pressed) continue;
        chosen = open ? -1 : cluster;
        app.view.colouring = "partition/" + partition;
    }
}

/// Naming takes a moment, so a changed threshold or panel needs no press of Continue.
void keepNamed(App& app) {
    const model::State& state = app.engine.state();
    if (app.engine.busy() || app.engine.stageDone("names") || state.error) return;
    const int revision = state.revision;
    if (std::exchange(app.view.of<NamesView>().ranAtRevision, revision) == revision) return;
    app.engine.send(Command("run").text("stage", "names"));
}

}  // namespace

void changeNaming(const App& app, const Record& command) {
    app.engine.send(command);
    app.engine.send(Command("run"));
}

bool clusterRow(const App& app, const std::string& partition, int cluster, RowMark mark) {
    const ui::Theme& theme = ui::theme();
    const Json described = app.engine.summary()["partitions"][partition];
    const ui::Texts flags = described["flags"][cluster].texts();
    const Box whole = ui::reserve(0, flags.empty() ? 24 : 40);
    const ui::Touch touch = ui::control("Cluster " + std::to_string(cluster), whole);
    const bool chosen = mark == RowMark::Open || mark == RowMark::Ticked;
    if (chosen || touch.hovered) ui::fill(whole.inset(0, -3), theme.accent.withAlpha(chosen ? .14f : .07f), 4);
    Box row{whole.left, whole.top, whole.right, whole.top + 24};
    if (mark == RowMark::Ticked || mark == RowMark::Unticked) {
        const Box tick{row.left + 6, row.top + 4, row.left + 22, row.bottom - 4};
        ui::outline(tick, chosen ? theme.accent : theme.border, 3);
        if (chosen) ui::drawTick(tick.centre(), theme.accent);
        row.left += 24;
    }
    ui::drawDot({row.left + 12, row.centre().y}, 5,
                categoryColour(categoryOf(cluster, clusterColours(app.engine, partition))));
    ui::drawText({row.left + 26, row.top, row.right - 100, row.bottom}, clusterTitle(app, partition, cluster),
                 chosen ? ui::Font::Strong : ui::Font::Body, theme.text);
    ui::drawText(row.inset(8, 0), countOf(described["sizes"][cluster].integer(), "cell"), ui::Font::Small, theme.muted,
                 Align::Right);
    if (!flags.empty()) {
        const std::string warning = "Check: " + listOf(flags);
        const Box line{row.left + 26, row.bottom - 2, row.right - 8, whole.bottom};
        if (ui::drawText(line, warning, ui::Font::Small, theme.warning) && touch.hovered) ui::tooltip(warning);
    }
    return touch.pressed;
}

void nameEditor(App& app, const std::string& partition, int cluster) {
    const Json named = app.engine.query("names/" + partition).json["clusters"][cluster];
    const std::string own = named["own"].text();
    const Json panel = app.engine.query("panel").json;
    ui::Texts types = panel["atlas_types"].exists() ? panel["atlas_types"].texts() : panel["types"].texts("name");

    if (!types.empty()) {
        types.insert(types.begin(), "None picked");
        if (const auto type = ui::choice({"Cell type", ""}, types, placeOf(types, own))) {
            giveName(app, partition, cluster, *type == 0 ? "" : types[*type]);
        }
    }
    const ui::Setting field{"Your name", "Shown instead of the rule's. Both are scored against a key."};
    if (const auto name = ui::textSetting(field, own, named["rule"].text())) giveName(app, partition, cluster, *name);
}

void namesPanel(App& app) {
    keepNamed(app);
    NamesView& view = app.view.of<NamesView>();
    view.tab = ui::tabs({"Clusters", "Panel"}, view.tab).value_or(view.tab);
    if (view.tab == 1) return markerPanelEditor(app);

    // These come and go with each change of the panel, so they must not stand above its editor.
    showFindings(app, "names");
    if (app.engine.plan().at("/names/panel").text() == "atlas") {
        planSetting(app, "/names/species");
        planSetting(app, "/names/tissue");
    }

    ui::Texts partitions;
    for (const auto& [name, partition] : app.engine.summary()["partitions"].members()) {
        if (partition["names"].exists()) partitions.push_back(name);
    }
    if (partitions.empty()) return ui::hint(app.engine.busy() ? "Naming…" : "Continue the study to name the clusters.");
    showNamedClusters(app, choosePartition(app, partitions));
}

}  // namespace cellproof::viewer
