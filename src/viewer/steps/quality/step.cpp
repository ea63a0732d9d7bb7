#include "viewer/shell/steps.hpp"
#include "viewer/steps/quality/quality.hpp"

namespace cellproof::viewer {

Step qualityStep() {
    return {
        "Quality",
        {{.name = "Quality", .panel = qualityPanel, .obstacle = needsInput, .centre = qualityCentre, .shared = true}}};
}

}  // namespace cellproof::viewer
