#pragma once

#include "viewer/map/map_view.hpp"

namespace cellproof::viewer {

struct App;

struct BatchesView {
    MapView before;
    MapView after;
    Camera camera;
    bool byCluster = false;
};

void batchesPanel(App& app);
void batchesCentre(App& app);

}  // namespace cellproof::viewer
