#include "viewer/shell/steps.hpp"
#include "viewer/steps/share/findings.hpp"
#include "viewer/steps/share/share.hpp"

namespace cellproof::viewer {

Step shareStep() {
    return {"Share",
            {{.name = "Share", .panel = sharePanel, .obstacle = needsWholeStudy},
             {.name = "Findings",
              .panel = findingsPanel,
              .obstacle = needsWholeStudy,
              .shared = true,
              .formerly = {"Findings"}}}};
}

}  // namespace cellproof::viewer
