#include "viewer/shell/steps.hpp"
#include "viewer/steps/types/types.hpp"

namespace cellproof::viewer {

Step typesStep() {
    return {"Cell types",
            {{.name = "One cluster",
              .panel = oneClusterPanel,
              .obstacle = needsMarkers,
              .centre = cellTypesCentre,
              .shared = true,
              .formerly = {"Names", "Markers"}},
             {.name = "All clusters",
              .panel = allClustersPanel,
              .obstacle = needsMarkers,
              .centre = cellTypesCentre,
              .shared = true},
             {.name = "Naming", .panel = namingPanel}}};
}

}  // namespace cellproof::viewer
