#include "viewer/panels/conditions.hpp"

namespace cellproof::viewer {

void conditionsPanel(App& /*app*/) {}

void conditionsCentre(App& /*app*/) {}

}  // namespace cellproof::viewer
