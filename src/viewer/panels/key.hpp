#pragma once

#include <string>

namespace cellproof::viewer {

struct App;

struct KeyView {
    std::string key;
    std::string partition;
    int tab = 0;
};

void keyPanel(App& app);

}  // namespace cellproof::viewer
