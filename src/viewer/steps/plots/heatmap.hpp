#pragma once

#include <memory>
#include <string>
#include <vector>

namespace cellproof::viewer {

struct App;
class HeatmapScreen;

/// None of this is in the plan.
struct HeatmapView {
    std::string partition;
    std::string genes = "markers";
    int markers = 3;
    std::string list;
    bool zScores = true;
    bool geneTree = false;
    bool cellTree = false;
    std::vector<std::string> bars{"measure/total"};  // The queries of those beside the partition and the open keys.
    std::shared_ptr<HeatmapScreen> screen;
};

void heatmapPanel(App& app);
void heatmapCentre(App& app);

}  // namespace cellproof::viewer
