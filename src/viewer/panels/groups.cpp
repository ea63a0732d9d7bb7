#include "viewer/panels/groups.hpp"

namespace cellproof::viewer {

void groupsPanel(App& /*app*/) {}

}  // namespace cellproof::viewer
