#pragma once

#include <array>
#include <vector>

#include "figure/canvas.hpp"

namespace cellproof {

/// One value in several groups, each a row, so that long names stay readable.
struct Violins {
    struct Row {
        std::string name;
        Colour colour;
        int cells = 0;
        double mean = 0;
        std::array<double, 5> quartiles{};  // From the least value to the greatest.
        std::vector<double> density;        // At even steps over that range, up to 1. Empty if it has no width.
    };

    std::string title;
    std::vector<Row> rows;
};

Figure violinsFigure(Violins plot);

}  // namespace cellproof
