#pragma once

namespace cellproof::viewer {

struct App;

struct QualityView {};

void qualityPanel(App& app);
void qualityCentre(App& app);

}  // namespace cellproof::viewer
