#include "viewer/shell/steps.hpp"
#include "viewer/steps/compare/compare.hpp"

namespace cellproof::viewer {
namespace {

bool hasComparison(const Engine& engine) {
    return !model::comparisonsOf(engine.state().summary).empty();
}

bool mayCompareConditions(const Engine& engine) {
    return !engine.state().shared || hasComparison(engine);
}

bool mayCompareSelections(const Engine& engine) {
    return !engine.state().shared || engine.state().summary.comparison;
}

}  // namespace

Step compareStep() {
    return {"Compare",
            {{.name = "Conditions",
              .panel = conditionsPanel,
              .obstacle = needsClusters,
              .centre = conditionsCentre,
              .shown = mayCompareConditions,
              .shared = true,
              .formerly = {"Conditions"}},
             {.name = "All types",
              .panel = allTypesPanel,
              .centre = allTypesCentre,
              .shown = hasComparison,
              .shared = true},
             {.name = "Proportions",
              .panel = proportionsPanel,
              .centre = proportionsCentre,
              .shown = hasComparison,
              .shared = true},
             {.name = "Selections",
              .panel = selectionsPanel,
              .obstacle = needsClusters,
              .shown = mayCompareSelections,
              .shared = true,
              .formerly = {"Select"}}}};
}

}  // namespace cellproof::viewer
