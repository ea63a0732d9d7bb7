#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "viewer/map/map_view.hpp"

namespace cellproof::viewer {

struct App;

/// A changed setting drops results at once, so the last ones are kept here until their successors arrive.
struct MethodsView {
    struct Tile {
        MapView map;
        Json described;  // `methods.NAME` of the summary.
        Values clusterOf;
        Values matchedTo;
        std::string caption;
    };
    /// A slider that is being dragged.
    struct Drag {
        std::string setting;
        double value = 0;
        std::optional<double> sent;
    };

    std::string chosen = "hdbscan";
    Drag drag;
    Camera camera;
    std::map<std::string, Tile> tiles;
    Values reference;  // The recommended partition, which gives the colours.
    Json agreement;
    int epoch = -1;
};

struct ComparedMethod {
    std::string name;
    std::string title;
};

/// In the order of the maps.
const std::vector<ComparedMethod>& comparedMethods();

void methodsPanel(App& app);
void methodsCentre(App& app);

}  // namespace cellproof::viewer
