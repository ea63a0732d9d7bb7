#pragma once

#include <string>
#include <vector>

#include "figure/canvas.hpp"

namespace cellproof {

/// A bar for each gene set, as long as its −log10 adjusted p. A click gives the row.
struct PathwayBars {
    struct Row {
        std::string name;
        bool up = true;
        double adjustedP = 1;
        std::string genes;
    };

    std::string title;
    std::string first;   // The side on which the sets that are `up` are higher.
    std::string second;  // Empty if all sets are up, which needs no legend.
    std::vector<Row> rows;
};

Figure pathwayBarsFigure(PathwayBars bars);

}  // namespace cellproof
