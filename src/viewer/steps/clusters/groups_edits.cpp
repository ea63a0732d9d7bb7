#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "viewer/app.hpp"
#include "viewer/steps/clusters/groups.hpp"
#include "viewer/steps/types/names.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

void chooseSubtypeResolution(App& app, int index, const Json& edit) {
    std::optional<double>& dragged = app.view.of<GroupsView>().draggedResolution;
    const auto slide = ui::slider({"Resolution", "Higher gives more and smaller subtypes."},
                                  dragged.value_or(edit["resolution"].number()), {0.05, 3}, "");
    dragged.reset();
    if (!slide) return;
    const double resolution = std::round(100 * slide->value) / 100;
    if (!slide->finished) {
        dragged = resolution;
        return;
    }
    app.view.of<GroupsView>().openSubtype = -1;
    app.engine.send(setCommand("/groups/edits/" + std::to_string(index) + "/resolution").number("value", resolution));
    app.engine.send(Command("run"));
}

/// The reclustered cells on their own UMAP, coloured by the same thing as the main map.
void showSubtypeMap(App& app, int index) {
    GroupsView& view = app.view.of<GroupsView>();
    const Box box = ui::reserve(0, 200);
    const std::string query = "reclustering/" + std::to_string(index);
    const Values positions = app.engine.query(query + "/map").values;
    const Values cells = app.engine.query(query + "/cells").values;
    const std::vector<Colouring> list = colourings(app.engine, app.view.colouring);
    const auto chosen = std::ranges::find(list, app.view.colouring, &Colouring::query);
    const Colouring& colouring = chosen == list.end() ? list.front() : *chosen;
    const Values whole = app.engine.query(colouring.query).values;
    // Answers arrive one by one, so for a moment they can belong to different edits.
    if (!positions || !cells || !whole || cells->empty() || positions->size() != 2 * cells->size() ||
        std::size_t(cells->back()) >= whole->size()) {
        return;
    }
    if (cells != view.cells || whole != view.wholeValues) {
        std::vector<float> own;
        for (const float cell : *cells) own.push_back((*whole)[std::size_t(cell)]);
        if (cells != view.cells) view.map.camera = {};
        view.cells = cells;
        view.wholeValues = whole;
        view.ownValues = std::make_shared<const std::vector<float>>(std::move(own));
    }
    view.map.setPositions(positions);
    view.map.setColouring(colouring, view.ownValues);
    view.map.drawSmall(box.inset(2, 2));
    ui::outline(box, ui::theme().rule);
}

/// As many as fit on a line. A click colours the maps by the gene, and another by the groups again.
void showSubtypeMarkers(App& app, const ui::Texts& genes) {
    ui::gap(-8);
    const Box line = ui::reserve(0, 18);
    float left = line.left + 26;
    for (int rank = 0; rank < std::ssize(genes); ++rank) {
        const Box box{left, line.top, left + ui::textWidth(genes[rank], ui::Font::Small) + 9, line.bottom};
        if (box.right > line.right) break;
        const ui::IdScope scope(rank);
        const ui::Touch touch = ui::control(genes[rank], box);
        const bool shown = app.view.colouring == "gene/" + genes[rank];
        if (shown || touch.hovered) ui::fill(box, ui::theme().accent.withAlpha(shown ? .2f : .08f), 4);
        ui::drawText(box, genes[rank], ui::Font::Small, ui::theme().accent, Align::Centre);
        if (touch.pressed) app.view.colouring = shown ? "partition/curated" : "gene/" + genes[rank];
        left = box.right;
    }
    ui::moveTo({line.left, line.top});
    ui::reserve(0, 18);
}

void showReclustering(App& app, int index, const Json& outcome) {
    const Json subtypes = outcome["subtypes"];
    if (subtypes.size() == 0) return;
    showSubtypeMap(app, index);
    ui::hint("Their own UMAP, from " + countOf(outcome["genes"].integer(), "fresh gene") +
             ". Click a subtype to name it, or a marker to colour both maps, each on its own scale.");
    int& open = app.view.of<GroupsView>().openSubtype;
    for (int subtype = 0; subtype < subtypes.size(); ++subtype) {
        const ui::IdScope scope(subtype);
        const int group = subtypes[subtype]["group"].integer();
        if (clusterRow(app, "curated", group, subtype == open ? RowMark::Open : RowMark::Closed)) {
            open = subtype == open ? -1 : subtype;
        }
        showSubtypeMarkers(app, subtypes[subtype]["markers"].texts());
        if (subtype == open) nameEditor(app, "curated", group);
    }
}

void showGroupEdit(App& app, int index, const Json& edit) {
    GroupsView& view = app.view.of<GroupsView>();
    const ui::IdScope scope(index);
    const Json outcome = app.engine.summary()["edits"][index];
    const std::string kind = edit["kind"].text();
    const std::string verb = kind == "merge" ? "Merged " : kind == "split" ? "Split off " : "Reclustered ";
    const std::string cells = outcome.exists() ? " (" + countOf(outcome["cells"].integer(), "cell") + ")" : "";
    if (textWithButton(std::to_string(index + 1) + ". " + verb + edit["description"].text() + cells, "Remove")) {
        app.engine.send(removeCommand("/groups/edits", index));
        app.engine.send(Command("run"));
    }
    if (outcome["skipped"].exists()) ui::note("Skipped, because " + outcome["skipped"].text() + ".", ui::Tone::Warning);
    if (kind != "recluster") return;
    if (view.openEdit == index) {
        chooseSubtypeResolution(app, index, edit);
        showReclustering(app, index, outcome);
    } else if (ui::button("Show the subtypes")) {
        view.openEdit = index;
        view.openSubtype = -1;
    }
}

}  // namespace

void groupEditsTab(App& app) {
    const Json edits = app.engine.plan().at("/groups/edits");
    if (edits.size() == 0) ui::hint("Your merges, splits and reclusterings will be listed here, the latest first.");
    for (int index = edits.size() - 1; index >= 0; --index) {
        showGroupEdit(app, index, edits[index]);
        ui::gap();
    }
    const Json removals = app.engine.plan().at("/filter/removals");
    for (int index = removals.size() - 1; index >= 0; --index) {
        const ui::IdScope scope(edits.size() + index);
        const std::string verb = removals[index]["action"].text() == "keep" ? "Kept only " : "Removed ";
        if (!textWithButton(verb + removals[index]["description"].text(), "Bring back")) continue;
        app.engine.send(removeCommand("/filter/removals", index));
        app.engine.send(Command("run"));
    }
    showFindings(app, "groups");
}

}  // namespace cellproof::viewer
