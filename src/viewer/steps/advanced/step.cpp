#include "viewer/steps/advanced/advanced.hpp"
#include "viewer/steps/advanced/methods.hpp"

namespace cellproof::viewer {
namespace {

bool clustersComeFromSweep(const Engine& engine) {
    const std::string& recommended = engine.planned<PlannedCourse>().recommended;
    return !engine.state().shared && (recommended.starts_with("kmeans") || recommended.starts_with("leiden"));
}

bool genesComeFromSplits(const Engine& engine) {
    return engine.planned<PlannedGeneSource>().source == "icim";
}

/// Advanced has it under any plan, so old links lead here.
Tab underAnyPlan(Tab tab) {
    tab.shown = nullptr;
    tab.shared = tab.name == "Sweep";  // A shared page has the methods under Clusters, if they were compared.
    tab.formerly = {tab.name};
    return tab;
}

}  // namespace

Tab plannedSweepTab() {
    return {.name = "Sweep",
            .panel = sweepPanel,
            .obstacle = needsClusters,
            .shown = clustersComeFromSweep,
            .shared = true};
}

Tab plannedSplitsTab() {
    const auto needsSplits = [](const Engine& engine) {
        return engine.state().summary.icim ? "" : whyNoResult(engine);
    };
    return {
        .name = "Splits", .panel = splitsPanel, .obstacle = needsSplits, .shown = genesComeFromSplits, .shared = true};
}

Tab plannedMethodsTab() {
    return {.name = "Methods",
            .panel = methodsPanel,
            .obstacle = needsClusters,
            .centre = methodsCentre,
            .shown = comparesMethods,
            .shared = true};
}

Step advancedStep() {
    const auto needsReruns = [](const Engine& engine) {
        return engine.stageDone("stability") ? "" : whyNoResult(engine);
    };
    return {"Advanced",
            {{.name = "Plan", .panel = planPanel, .formerly = {"Plan"}},
             {.name = "Genes", .panel = genesPanel, .formerly = {"Genes"}},
             plannedSplitsTab(),
             {.name = "Gates", .panel = gatesPanel},
             underAnyPlan(plannedSweepTab()),
             {.name = "Stability",
              .panel = stabilityPanel,
              .obstacle = needsReruns,
              .shared = true,
              .formerly = {"Stability"}},
             underAnyPlan(plannedMethodsTab()),
             {.name = "All settings", .panel = allSettingsPanel}},
            false};
}

}  // namespace cellproof::viewer
