#include "viewer/panels/methods.hpp"

namespace cellproof::viewer {

void methodsPanel(App& /*app*/) {}

void methodsCentre(App& /*app*/) {}

}  // namespace cellproof::viewer
