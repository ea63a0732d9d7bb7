#include "viewer/panels/names.hpp"

namespace cellproof::viewer {

void namesPanel(App& /*app*/) {}

}  // namespace cellproof::viewer
