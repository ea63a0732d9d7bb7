#include "viewer/panels/stability.hpp"

namespace cellproof::viewer {

void stabilityPanel(App& /*app*/) {}

}  // namespace cellproof::viewer
