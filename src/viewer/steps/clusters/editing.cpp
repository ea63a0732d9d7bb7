#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "viewer/shell/steps.hpp"
#include "viewer/steps/clusters/clusters.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

struct EditingView {
    std::vector<int> ticked;
    std::vector<int> tickedAmong;  // The sizes of the clusters that those numbers mean.
    std::string selection;         // The one that the edits take their cells from, if any.
    ClusterMarks marks;

    void toggle(int cluster) {
        if (std::erase(ticked, cluster) == 0) ticked.push_back(cluster);
    }
};

/// Returns the chosen one, or "" for whole clusters.
std::string chooseCellsToEdit(App& app) {
    const auto& selections = app.engine.state().summary.selections;
    if (!selections || selections->empty()) return "";
    Texts names{""}, titles{"The ticked clusters"};
    for (const model::Selection& selection : *selections) {
        names.push_back(selection.name);
        titles.push_back("The selection “" + selection.name + "”");
    }
    std::string& chosen = app.view.of<EditingView>().selection;
    chosen = names[ui::dropdown("Cells to edit", titles, placeOf(names, chosen)).value_or(placeOf(names, chosen))];
    return chosen;
}

void offerClusterEdits(App& app) {
    EditingView& view = app.view.of<EditingView>();
    const std::string selection = chooseCellsToEdit(app);
    const bool hasCells = !view.ticked.empty() || !selection.empty();
    struct Offer {
        std::string_view label, edit;
        bool possible = false;
    };
    float room = 0;
    for (const auto& [label, edit, possible] :
         {Offer{"Merge", "merge", view.ticked.size() > 1 && selection.empty()},
          Offer{"Recluster", "recluster", hasCells}, Offer{"Split off", "split", !selection.empty()},
          Offer{"Remove", "remove", hasCells}, Offer{"Keep only", "keep", hasCells}}) {
        const float width = ui::buttonWidth(label) + 8;
        if (width <= room) {
            ui::sameLine();
        } else {
            room = ui::availableWidth() + 8;
        }
        room -= width;
        if (!ui::button(label, possible && !app.engine.busy())) continue;
        Record command = Command("edit_groups").text("edit", edit).encoded("groups", jsonText(toJson(view.ticked)));
        app.engine.send(selection.empty() ? command : command.text("selection", selection));
        view.selection.clear();
        app.view.colouring.clear();  // A gene would hide the result.
    }
    ui::gap(-4);
    ui::hint(selection.empty()
                 ? "Tick clusters, here or on the map. Recluster looks for subtypes. To split by a lasso or a gate, "
                   "first use Select above the map."
                 : "With clusters ticked, only the selection's cells in those are taken.");
}

void showEditNotes(App& app) {
    const Texts* notes = app.engine.state().summary.edits.empty() ? nullptr : app.engine.ask<Texts>("edit_notes");
    for (const std::string& note : notes != nullptr ? *notes : Texts()) ui::note(note, ui::Tone::Warning);
}

/// A cluster's colour, title, size and any warning, behind a box. Returns whether it was clicked.
bool tickableCluster(const CurrentClusters& clusters, int cluster, bool ticked) {
    const ui::Theme& theme = ui::theme();
    const ui::IdScope scope(cluster);
    const Texts flags = clusters.flags(cluster);
    const Box whole = ui::reserve(0, flags.empty() ? 26 : 42);
    const ui::Touch touch = ui::control("Cluster " + std::to_string(cluster), whole);
    if (ticked || touch.hovered) ui::fill(whole, theme.accent.withAlpha(ticked ? .14f : .07f), 4);
    Box row{whole.left, whole.top, whole.right, whole.top + 26};
    const Box tick{row.left + 6, row.top + 5, row.left + 22, row.bottom - 5};
    ui::outline(tick, ticked ? theme.accent : theme.border, 3);
    if (ticked) ui::drawTick(tick.centre(), theme.accent);
    row.left += 24;
    ui::drawDot({row.left + 12, row.centre().y}, 5, clusters.colouring.colourOf(cluster));
    ui::drawText({row.left + 26, row.top, row.right - 90, row.bottom}, clusters.title(cluster), ui::Font::Body,
                 theme.text);
    ui::drawText(row.inset(8, 0), countOf(clusters.described->sizes[cluster], "cell"), ui::Font::Small, theme.muted,
                 Align::Right);
    if (!flags.empty()) {
        const std::string warning = "Check: " + listOf(flags);
        const Box line{row.left + 26, row.bottom - 4, row.right - 8, whole.bottom - 2};
        if (ui::drawText(line, warning, ui::Font::Small, theme.warning) && touch.hovered) ui::tooltip(warning);
    }
    ui::gap(-7);
    return touch.pressed;
}

void listClustersToTick(const CurrentClusters& clusters, EditingView& view) {
    const ui::OneTabStop oneStop;
    for (int cluster = 0; cluster < clusters.count(); ++cluster) {
        if (tickableCluster(clusters, cluster, std::ranges::count(view.ticked, cluster) > 0)) view.toggle(cluster);
    }
    ui::gap(12);
}

}  // namespace

void editingPanel(App& app) {
    EditingView& view = app.view.of<EditingView>();
    const std::optional<CurrentClusters> clusters = currentClusters(app.engine);
    if (!clusters) {
        ui::note(whyNoResult(app.engine));
        return listClusterEdits(app);
    }
    if (std::exchange(view.tickedAmong, clusters->described->sizes) != clusters->described->sizes) view.ticked.clear();
    chooseClusterDetail(app);
    ui::gap();
    offerClusterEdits(app);
    showEditNotes(app);
    listClustersToTick(*clusters, view);
    listClusterEdits(app);
    showFindings(app, app.engine.state().summary.edits.empty() ? "supported" : "groups");
}

void editingCentre(App& app) {
    EditingView& view = app.view.of<EditingView>();
    view.marks.drawMap(app, view.ticked,
                       [&](std::optional<int> cluster) { cluster ? view.toggle(*cluster) : view.ticked.clear(); });
}

}  // namespace cellproof::viewer
