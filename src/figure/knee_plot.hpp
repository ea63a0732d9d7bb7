#pragma once

#include <string>
#include <vector>

#include "figure/canvas.hpp"

namespace cellproof {

/// The total counts of barcodes against their rank, both on logarithmic axes.
struct KneePlot {
    struct Point {
        double rank = 1;
        double total = 1;
    };

    std::string title;
    std::vector<Point> points;  // By rank. Totals are at least 1.
    int threshold = 0;
    int cells = 0;  // The barcodes that reach the threshold.
};

Figure kneeFigure(const KneePlot& plot);

}  // namespace cellproof
