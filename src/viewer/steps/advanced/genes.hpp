#pragma once

#include <string>

namespace cellproof::viewer {

struct App;

struct GenesView {
    int tab = 0;
};

void genesPanel(App& app);

/// Edits the list of marker gates at `pointer`.
void editGates(App& app, const std::string& pointer);

/// ICIM's tree, and the genes of the split that colours the map.
void genesSplitsTab(App& app);

}  // namespace cellproof::viewer
