#pragma once

namespace cellproof::viewer {

struct App;

struct GenesView {};

void genesPanel(App& app);

}  // namespace cellproof::viewer
