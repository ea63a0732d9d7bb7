#pragma once

#include <optional>
#include <string>
#include <vector>

#include "figure/canvas.hpp"

namespace cellproof {

/// The cells that a cluster shares with one of the level above.
struct Flow {
    int from = 0;
    int to = 0;
    int cells = 0;
};

struct TreeLevel {
    std::string label;   // On the left.
    std::string action;  // See Hotspot. A click reports the level's index.
    std::vector<int> sizes;
    std::vector<Flow> flows;
};

/// How groups split along a sweep, after clustree (Zappia and Oshlack 2018). Each level is a row of bars as wide as
/// their clusters, and a line is the stronger the more of the lower cluster it supplies.
struct ClusterTree {
    std::string title;
    std::vector<TreeLevel> levels;
    std::optional<int> selected;
};

/// Each level's clusters from left to right: each under the cluster that gives it most of its cells.
std::vector<std::vector<int>> treeOrder(const std::vector<TreeLevel>& levels);

Figure clusterTreeFigure(ClusterTree tree);

}  // namespace cellproof
