#pragma once

namespace cellproof::viewer {

struct App;

struct ShareView {};

void sharePanel(App& app);

}  // namespace cellproof::viewer
