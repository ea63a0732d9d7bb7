#include "viewer/panels/markers.hpp"

namespace cellproof::viewer {

void markersPanel(App& /*app*/) {}

}  // namespace cellproof::viewer
