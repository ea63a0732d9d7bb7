#include "viewer/panels/heatmap.hpp"

namespace cellproof::viewer {

void heatmapPanel(App& /*app*/) {}

void heatmapCentre(App& /*app*/) {}

}  // namespace cellproof::viewer
