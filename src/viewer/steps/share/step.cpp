#include "viewer/shell/steps.hpp"
#include "viewer/steps/share/share.hpp"

namespace cellproof::viewer {

Step shareStep() {
    const auto savePanel = [](App& app) {
        offerSharedPage(app);
        offerFiles(app);
    };
    return {"Share",
            {{.name = "Save", .panel = savePanel, .obstacle = needsWholeStudy},
             {.name = "Findings",
              .panel = findingsPanel,
              .obstacle = needsWholeStudy,
              .shared = true,
              .formerly = {"Findings"}}},
            true,
            "Findings"};
}

}  // namespace cellproof::viewer
