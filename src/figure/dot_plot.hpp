#pragma once

#include <string>
#include <vector>

#include "figure/canvas.hpp"

namespace cellproof {

/// Genes by clusters. A dot's area is the share of cells that have the gene, and its shade is the mean expression,
/// relative to the gene's highest. A click on a gene gives its row.
struct DotPlot {
    struct Row {
        std::string gene;
        std::vector<double> means;  // By cluster.
        std::vector<double> detected;
    };

    std::string title;
    std::vector<Row> rows;
    int selected = -1;
    std::vector<int> colours;  // See `categoryOf`.
};

Figure dotPlotFigure(DotPlot plot);

}  // namespace cellproof
