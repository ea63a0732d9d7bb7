#pragma once

#include "viewer/app.hpp"

namespace cellproof::viewer {

/// Below every step: the progress of a run, or the next thing to do.
void footerPanel(App& app);
float footerHeight(const App& app);

}  // namespace cellproof::viewer
