#include "viewer/panels/panels.hpp"

namespace cellproof::viewer {

void savedWorkList(App& /*app*/) {}

}  // namespace cellproof::viewer
