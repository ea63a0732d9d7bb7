#pragma once

namespace cellproof::viewer {

struct App;

struct MarkersView {};

void markersPanel(App& app);

}  // namespace cellproof::viewer
