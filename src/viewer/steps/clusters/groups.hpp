#pragma once

#include <optional>
#include <set>
#include <string>

#include "viewer/map/map_view.hpp"

namespace cellproof::viewer {

struct App;

struct GroupsView {
    int tab = 0;
    std::set<int> ticked;
    std::string tickedAmong;  // The sizes of the groups that those numbers belong to.
    std::string selection;
    int editsSeen = 0;

    // The reclustering that is open under Edits.
    int openEdit = -1;
    int openSubtype = -1;
    std::optional<double> draggedResolution;
    MapView map;
    Values cells;        // Its cells' places in the whole study.
    Values wholeValues;  // What colours the main map.
    Values ownValues;    // The part of that for `cells`.
};

void groupsPanel(App& app);

/// The tab that lists the edits and shows each reclustering: groups_edits.cpp.
void groupEditsTab(App& app);

/// Turns the map and the other steps to the edited groups when an edit comes, and back when the last one goes.
void followGroupEdits(App& app);

}  // namespace cellproof::viewer
