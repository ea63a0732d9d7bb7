#pragma once

namespace cellproof::viewer {

struct App;

struct SweepView {};

void sweepPanel(App& app);

}  // namespace cellproof::viewer
