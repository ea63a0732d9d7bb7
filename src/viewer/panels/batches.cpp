#include "viewer/panels/batches.hpp"

namespace cellproof::viewer {

void batchesPanel(App& /*app*/) {}

void batchesCentre(App& /*app*/) {}

}  // namespace cellproof::viewer
