#include "viewer/shell/steps.hpp"
#include "viewer/steps/plots/explore.hpp"
#include "viewer/steps/plots/heatmap.hpp"

namespace cellproof::viewer {

Step plotsStep() {
    return {"Plots",
            {{.name = "Explore",
              .panel = explorePanel,
              .obstacle = needsClusters,
              .centre = exploreCentre,
              .formerly = {"Explore"}},
             {.name = "Heatmap",
              .panel = heatmapPanel,
              .obstacle = needsMarkers,
              .centre = heatmapCentre,
              .formerly = {"Heatmap"}}}};
}

}  // namespace cellproof::viewer
