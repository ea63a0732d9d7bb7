#pragma once

#include <string>
#include <vector>

#include "figure/canvas.hpp"

namespace cellproof {

/// How many cells of each label are in each cluster, shaded by the share of the label's cells.
struct CountGrid {
    std::string title;
    std::vector<std::string> labels;
    std::vector<std::string> clusters;
    std::vector<std::vector<int>> counts;  // By label, then by cluster.
    std::vector<Colour> colours;           // Of the clusters. Empty for the usual ones.
};

Figure countGridFigure(CountGrid grid);

}  // namespace cellproof
