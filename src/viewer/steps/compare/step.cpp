#include "viewer/map/select.hpp"
#include "viewer/shell/steps.hpp"
#include "viewer/steps/compare/conditions.hpp"

namespace cellproof::viewer {

Step compareStep() {
    return {"Compare",
            {{.name = "Conditions",
              .panel = conditionsPanel,
              .obstacle = needsClusters,
              .centre = conditionsCentre,
              .formerly = {"Conditions"}},
             {.name = "Selections",
              .panel = selectPanel,
              .obstacle = needsClusters,
              .centre = selectCentre,
              .formerly = {"Select"}}}};
}

}  // namespace cellproof::viewer
