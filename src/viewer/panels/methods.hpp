#pragma once

namespace cellproof::viewer {

struct App;

struct MethodsView {};

void methodsPanel(App& app);
void methodsCentre(App& app);

}  // namespace cellproof::viewer
