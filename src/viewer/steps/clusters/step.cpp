#include "viewer/shell/steps.hpp"
#include "viewer/steps/advanced/advanced.hpp"
#include "viewer/steps/clusters/clusters.hpp"

namespace cellproof::viewer {
namespace {

bool showsIntegration(const Engine& engine) {
    return !engine.state().shared || engine.state().summary.integration;
}

bool showsContinuum(const Engine& engine) {
    return !engine.state().shared || engine.state().summary.continuum;
}

}  // namespace

Step clustersStep() {
    return {"Clusters",
            {{.name = "Edit", .panel = editingPanel, .centre = editingCentre, .formerly = {"Groups"}},
             plannedSweepTab(),
             plannedSplitsTab(),
             plannedMethodsTab(),
             {.name = "Integration",
              .panel = integrationPanel,
              .centre = integrationCentre,
              .shown = showsIntegration,
              .shared = true,
              .formerly = {"Batches"}},
             {.name = "Genes left out", .panel = omittedGenesPanel},
             {.name = "Continuum",
              .panel = continuumPanel,
              .centre = continuumCentre,
              .shown = showsContinuum,
              .shared = true}}};
}

}  // namespace cellproof::viewer
