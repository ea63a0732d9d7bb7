#include "viewer/panels/select.hpp"

namespace cellproof::viewer {

void selectPanel(App& /*app*/) {}

void selectCentre(App& /*app*/) {}

}  // namespace cellproof::viewer
