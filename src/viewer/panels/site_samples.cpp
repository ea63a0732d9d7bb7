#include "viewer/panels/panels.hpp"

namespace cellproof::viewer {

void siteSampleList(App& /*app*/) {}

}  // namespace cellproof::viewer
