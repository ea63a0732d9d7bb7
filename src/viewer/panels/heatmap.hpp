#pragma once

namespace cellproof::viewer {

struct App;

struct HeatmapView {};

void heatmapPanel(App& app);
void heatmapCentre(App& app);

}  // namespace cellproof::viewer
