#pragma once

#include <string>

namespace cellproof::viewer {

struct App;

struct KeyView {
    std::string key;
    std::string partition;
    int tab = 0;
    std::string oddLabel;
    std::string oddGene;  // Empty for the gene that the engine picks.
};

void keyPanel(App& app);

}  // namespace cellproof::viewer
