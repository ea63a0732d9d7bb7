#pragma once

namespace cellproof::viewer {

struct App;

struct ExploreView {};

void explorePanel(App& app);
void exploreCentre(App& app);

}  // namespace cellproof::viewer
