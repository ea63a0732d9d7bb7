#include "viewer/shell/steps.hpp"
#include "viewer/steps/data/data.hpp"
#include "viewer/steps/share/share.hpp"

namespace cellproof::viewer {

Step dataStep() {
    const auto isShared = [](const Engine& engine) { return engine.state().shared.has_value(); };
    return {"Data",
            {{.name = "Data", .panel = dataPanel, .obstacle = needsNothing},
             {.name = "Overview",
              .panel = overviewPanel,
              .obstacle = needsInput,
              .shown = isShared,
              .shared = true,
              .formerly = {"Overview"}}},
            true,
            "Overview"};
}

}  // namespace cellproof::viewer
