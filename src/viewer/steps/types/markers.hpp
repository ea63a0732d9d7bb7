#pragma once

#include <string>

#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer {

struct App;

struct MarkersView {
    std::string partition;  // The Names step shows the same one.
    int cluster = 0;
    int tab = 0;
    std::string filter;
    ui::Sorting sorting{.column = -1};  // Until a title is clicked, the rows keep the engine's order.
    std::string soughtGene;
    bool awaitingGene = false;
};

void markersPanel(App& app);

/// A field for the name of a gene, which then colours the map.
void colourByGene(App& app);

/// Lets the user choose among `partitions`, and colours the map by a new choice. Returns the current one.
std::string choosePartition(App& app, const ui::Texts& partitions);

/// "3: B cells", or "Cluster 3" if the partition has no names.
std::string clusterTitle(const App& app, const std::string& partition, int cluster);

}  // namespace cellproof::viewer
