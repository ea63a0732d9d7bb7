#pragma once

namespace cellproof::viewer {

struct App;

struct StabilityView {};

void stabilityPanel(App& app);

}  // namespace cellproof::viewer
