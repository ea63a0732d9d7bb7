#pragma once

namespace cellproof::viewer {

struct App;

struct NamesView {};

void namesPanel(App& app);

}  // namespace cellproof::viewer
