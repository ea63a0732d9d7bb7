#pragma once

namespace cellproof::viewer {

struct App;

struct SelectView {};

void selectPanel(App& app);
void selectCentre(App& app);

}  // namespace cellproof::viewer
