#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "viewer/app.hpp"

namespace cellproof::viewer {

/// A changed setting drops results at once, so the last ones are kept here until their successors arrive.
struct MethodsView {
    struct Tile {
        MapView map;
        model::Method described;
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
    Values reference;  // The current clustering, which gives the colours.
    model::Agreement agreement;
    int epoch = -1;
};

struct ComparedMethod {
    std::string name;
    std::string title;
};

/// In the order of the maps.
const std::vector<ComparedMethod>& comparedMethods();

bool comparesMethods(const Engine& engine);
void methodsPanel(App& app);
void methodsCentre(App& app);

}  // namespace cellproof::viewer
