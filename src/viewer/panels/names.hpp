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

/// The tab that chooses, loads, edits and saves marker panels: names_editor.cpp.
void markerPanelEditor(App& app);

/// Sends a change of the naming settings, and names the clusters again.
void changeNaming(const App& app, const Record& command);

}  // namespace cellproof::viewer
