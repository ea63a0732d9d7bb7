#pragma once

#include <vector>

#include "figure/canvas.hpp"

namespace cellproof {

/// Clusters where they lie on a map, linked where no gap parts them.
struct BorderGraph {
    struct Node {
        std::string name;  // Empty if its number is all that it has.
        Spot centre;       // On the map, where y grows upwards.
        int cells = 0;
        Colour colour;
        bool root = false;
    };
    struct Link {
        int from = 0, to = 0;
        bool gradient = true;  // Otherwise only a few cells lie between.
        bool onPath = false;   // Of a continuum.
    };

    std::string title;
    std::vector<Node> nodes;
    std::vector<Link> links;
};

Figure borderGraphFigure(BorderGraph graph);

}  // namespace cellproof
