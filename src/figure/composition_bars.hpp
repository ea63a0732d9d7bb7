#pragma once

#include <vector>

#include "figure/canvas.hpp"

namespace cellproof {

/// Stacked bars of equal length, which show the share of each part in each bar.
struct Composition {
    struct Part {
        std::string name;
        Colour colour;
    };
    struct Bar {
        std::string name;
        std::vector<int> cells;  // By part.
    };

    std::string title;
    std::vector<Part> parts;
    std::vector<Bar> bars;
};

Figure compositionFigure(Composition plot);

}  // namespace cellproof
