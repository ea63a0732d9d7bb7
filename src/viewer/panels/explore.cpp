#include "viewer/panels/explore.hpp"

namespace cellproof::viewer {

void explorePanel(App& /*app*/) {}

void exploreCentre(App& /*app*/) {}

}  // namespace cellproof::viewer
