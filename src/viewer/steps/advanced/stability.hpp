#pragma once

#include <string>

namespace cellproof::viewer {

struct App;

struct StabilityView {
    std::string partition;
};

void stabilityPanel(App& app);

}  // namespace cellproof::viewer
