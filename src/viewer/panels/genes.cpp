#include "viewer/panels/genes.hpp"

namespace cellproof::viewer {

void genesPanel(App& /*app*/) {}

}  // namespace cellproof::viewer
