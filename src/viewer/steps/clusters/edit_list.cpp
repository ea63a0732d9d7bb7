#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "viewer/steps/clusters/clusters.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

struct PlannedEdits {
    static constexpr auto place = "/groups";
    struct Edit {
        std::string kind, description;
        double resolution = 0;
    };
    std::vector<Edit> edits;
};

struct PlannedRemovals {
    static constexpr auto place = "/filter";
    struct Removal {
        std::string action, description;
    };
    std::vector<Removal> removals;
};

struct EditListView {
    int editsSeen = -1;
    int open = -1;  // The reclustering whose subtypes are shown.
    std::optional<double> draggedResolution;
    MapView map;
    Values cells;        // Its cells' places in the whole study.
    Values wholeValues;  // What colours the main map.
    Values ownValues;    // The part of that for `cells`.
};

void chooseSubtypeResolution(App& app, int edit, double resolution) {
    std::optional<double>& dragged = app.view.of<EditListView>().draggedResolution;
    const auto slide = ui::slider({"Resolution", "Higher gives more and smaller subtypes."},
                                  std::exchange(dragged, {}).value_or(resolution), {0.05, 3}, "");
    if (!slide) return;
    const double rounded = std::round(100 * slide->value) / 100;
    if (slide->finished) {
        changeAndRun(app, setCommand("/groups/edits/" + std::to_string(edit) + "/resolution").number("value", rounded));
    } else {
        dragged = rounded;
    }
}

/// The reclustered cells on their own UMAP, coloured by the same thing as the main map.
void showSubtypeMap(App& app, int edit) {
    EditListView& view = app.view.of<EditListView>();
    const Box box = ui::reserve(0, 190);
    const std::string query = "reclustering/" + std::to_string(edit);
    const Values positions = app.engine.query(query + "/map").values, cells = app.engine.query(query + "/cells").values;
    const std::optional<Colouring> colouring = colouringFor(app.engine, app.view.colouring);
    const Values whole = colouring ? app.engine.query(colouring->query).values : nullptr;
    // Answers arrive one by one, so for a moment they can belong to different edits.
    if (!positions || !cells || !whole || cells->empty() || positions->size() != 2 * cells->size() ||
        static_cast<std::size_t>(cells->back()) >= whole->size()) {
        return;
    }
    if (cells != view.cells || whole != view.wholeValues) {
        std::vector<float> own;
        for (const float cell : *cells) own.push_back((*whole)[static_cast<std::size_t>(cell)]);
        if (cells != view.cells) view.map.camera = {};
        view.cells = cells;
        view.wholeValues = whole;
        view.ownValues = std::make_shared<const std::vector<float>>(std::move(own));
    }
    view.map.setPositions(positions);
    view.map.setColouring(*colouring, view.ownValues);
    view.map.drawSmall(box.inset(2, 2));
    ui::outline(box, ui::theme().rule);
}

void showSubtypes(App& app, int edit, const model::Edit& outcome) {
    const std::optional<CurrentClusters> clusters = currentClusters(app.engine);
    if (!outcome.subtypes || outcome.subtypes->empty() || !clusters) return;
    showSubtypeMap(app, edit);
    ui::hint("Their own UMAP, and the genes that set each subtype apart.");
    for (const model::Edit::Subtype& subtype : *outcome.subtypes) {
        const Box line = ui::nextBox(0, 22);
        geneChips("     Cluster " + std::to_string(subtype.group), subtype.markers, app.view.colouring);
        if (!subtype.markers.empty())
            ui::drawDot({line.left + 5, line.centre().y}, 5, clusters->colouring.colourOf(subtype.group));
    }
    ui::gap();
}

void showClusterEdit(App& app, int place, const PlannedEdits::Edit& edit) {
    const ui::IdScope scope(place);
    const auto& outcomes = app.engine.state().summary.edits;
    const std::string verb = edit.kind == "merge" ? "Merged " : edit.kind == "split" ? "Split off " : "Reclustered ";
    if (textWithButton(std::to_string(place + 1) + ". " + verb + edit.description, "Take back"))
        changeAndRun(app, removeCommand("/groups/edits", place));
    if (edit.kind != "recluster") return;
    int& open = app.view.of<EditListView>().open;
    bool shown = open == place;
    tickBox("Show the subtypes", shown);
    ui::gap();
    open = shown ? place : open == place ? -1 : open;
    if (!shown) return;
    chooseSubtypeResolution(app, place, edit.resolution);
    if (place < std::ssize(outcomes)) showSubtypes(app, place, outcomes[place]);
}

}  // namespace

void listClusterEdits(App& app) {
    const auto& edits = app.engine.planned<PlannedEdits>().edits;
    const auto& removals = app.engine.planned<PlannedRemovals>().removals;
    EditListView& view = app.view.of<EditListView>();
    const int count = edits.size();
    if (const int before = std::exchange(view.editsSeen, count); before != count)
        view.open = before >= 0 && count > before ? count - 1 : -1;
    if (edits.empty() && removals.empty()) return;

    ui::heading("Your edits");
    for (int place = count - 1; place >= 0; --place) showClusterEdit(app, place, edits[place]);
    for (int place = static_cast<int>(removals.size()) - 1; place >= 0; --place) {
        const ui::IdScope scope(count + place);
        const auto& [action, description] = removals[place];
        if (textWithButton((action == "keep" ? "Kept only " : "Removed ") + description, "Take back"))
            changeAndRun(app, removeCommand("/filter/removals", place));
    }
    ui::gap();
}

}  // namespace cellproof::viewer
