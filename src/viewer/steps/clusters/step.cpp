#include "viewer/shell/steps.hpp"
#include "viewer/steps/clusters/batches.hpp"
#include "viewer/steps/clusters/groups.hpp"

namespace cellproof::viewer {

Step clustersStep() {
    return {"Clusters",
            {{.name = "Edit", .panel = groupsPanel, .obstacle = needsClusters, .formerly = {"Groups"}},
             {.name = "Batches",
              .panel = batchesPanel,
              .obstacle = needsInput,
              .centre = batchesCentre,
              .formerly = {"Batches"}}}};
}

}  // namespace cellproof::viewer
