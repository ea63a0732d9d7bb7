#include "viewer/panels/findings.hpp"

namespace cellproof::viewer {

void findingsPanel(App& /*app*/) {}

}  // namespace cellproof::viewer
