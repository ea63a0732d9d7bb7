#include "viewer/panels/quality.hpp"

namespace cellproof::viewer {

void qualityPanel(App& /*app*/) {}

void qualityCentre(App& /*app*/) {}

}  // namespace cellproof::viewer
