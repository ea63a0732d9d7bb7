#pragma once

#include "figure/keys.hpp"

namespace cellproof {

/// Stacked bars of equal length, which show the share of each part in each bar.
struct Composition {
    struct Bar {
        std::string name;
        std::vector<int> cells;  // By part.
    };

    SwatchKey parts;
    std::vector<Bar> bars;
};

Figure compositionFigure(Composition plot);

}  // namespace cellproof
