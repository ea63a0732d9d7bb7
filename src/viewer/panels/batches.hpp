#pragma once

namespace cellproof::viewer {

struct App;

struct BatchesView {};

void batchesPanel(App& app);
void batchesCentre(App& app);

}  // namespace cellproof::viewer
