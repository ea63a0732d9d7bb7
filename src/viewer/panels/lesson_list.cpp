#include "viewer/panels/panels.hpp"

namespace cellproof::viewer {

void lessonList(App& /*app*/) {}

}  // namespace cellproof::viewer
