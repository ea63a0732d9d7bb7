#include "viewer/shell/steps.hpp"
#include "viewer/steps/plots/plots.hpp"

namespace cellproof::viewer {
namespace {

bool mayShowGeneSets(const Engine& engine) {
    return !engine.state().shared || !engine.state().summary.geneSets.empty();
}

}  // namespace

Step plotsStep() {
    const auto tab = [](std::string_view name, void (*panel)(App&), void (*centre)(App&),
                        std::vector<std::string_view> formerly = {}) {
        return Tab{.name = name,
                   .panel = panel,
                   .obstacle = needsClusters,
                   .centre = centre,
                   .shared = true,
                   .formerly = std::move(formerly)};
    };
    return {"Plots",
            {tab("Dot plot", dotPlotPanel, dotPlotCentre),
             tab("Maps", mapsPanel, mapsCentre),
             tab("Violins", violinsPanel, violinsCentre, {"Explore"}),
             tab("Heatmap", heatmapPanel, heatmapCentre, {"Heatmap"}),
             tab("Composition", compositionPanel, compositionCentre),
             {.name = "Gene sets",
              .panel = geneSetsPanel,
              .obstacle = needsClusters,
              .shown = mayShowGeneSets,
              .shared = true}}};
}

}  // namespace cellproof::viewer
