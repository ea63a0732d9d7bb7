#pragma once

#include <string>

namespace cellproof::viewer {

struct App;

struct SweepView {
    std::string tab;  // Empty for the first.
    int figure = 0;   // The scores or the cluster tree.
    int split = 0;    // The row of the supported groups whose genes are shown.
};

void sweepPanel(App& app);

/// The tab with the levels of the supported groups, and the evidence for their splits.
void supportedTab(App& app);

}  // namespace cellproof::viewer
