#pragma once

#include "viewer/json.hpp"

namespace cellproof::viewer {

struct App;

struct NamesView {
    int tab = 0;
    int openCluster = -1;
    int editedType = 0;
    int ranAtRevision = -1;
};

void namesPanel(App& app);

enum class RowMark { Closed, Open, Unticked, Ticked };

/// A cluster's colour, name, size and quality flags. Returns whether it was clicked.
bool clusterRow(const App& app, const std::string& partition, int cluster, RowMark mark);

/// The panel's types to pick from, and a field for any other name.
void nameEditor(App& app, const std::string& partition, int cluster);

/// The tab that chooses, loads, edits and saves marker panels: names_editor.cpp.
void markerPanelEditor(App& app);

/// Sends a change of the naming settings, and names the clusters again.
void changeNaming(const App& app, const Record& command);

}  // namespace cellproof::viewer
