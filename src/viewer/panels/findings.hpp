#pragma once

namespace cellproof::viewer {

struct App;

struct FindingsView {};

void findingsPanel(App& app);

}  // namespace cellproof::viewer
