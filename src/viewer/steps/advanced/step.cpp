#include "viewer/shell/steps.hpp"
#include "viewer/steps/advanced/genes.hpp"
#include "viewer/steps/advanced/methods.hpp"
#include "viewer/steps/advanced/plan.hpp"
#include "viewer/steps/advanced/stability.hpp"
#include "viewer/steps/advanced/sweep.hpp"

namespace cellproof::viewer {

Step advancedStep() {
    const auto needsReruns = [](const Engine& engine) {
        return engine.stageDone("stability") ? "" : whyNoResult(engine);
    };
    return {"Advanced",
            {{.name = "Plan", .panel = planPanel, .obstacle = needsInput, .formerly = {"Plan"}},
             {.name = "Genes", .panel = genesPanel, .obstacle = needsInput, .formerly = {"Genes"}},
             {.name = "Sweep", .panel = sweepPanel, .obstacle = needsClusters, .shared = true, .formerly = {"Sweep"}},
             {.name = "Stability",
              .panel = stabilityPanel,
              .obstacle = needsReruns,
              .shared = true,
              .formerly = {"Stability"}},
             {.name = "Methods",
              .panel = methodsPanel,
              .obstacle = needsClusters,
              .centre = methodsCentre,
              .formerly = {"Methods"}}},
            false};
}

}  // namespace cellproof::viewer
