#include "viewer/shell/steps.hpp"
#include "viewer/steps/types/markers.hpp"
#include "viewer/steps/types/names.hpp"

namespace cellproof::viewer {

Step typesStep() {
    return {"Cell types",
            {{.name = "Names", .panel = namesPanel, .obstacle = needsMarkers, .shared = true, .formerly = {"Names"}},
             {.name = "Markers",
              .panel = markersPanel,
              .obstacle = needsMarkers,
              .shared = true,
              .formerly = {"Markers"}}}};
}

}  // namespace cellproof::viewer
