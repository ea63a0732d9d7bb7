#pragma once

#include <memory>
#include <string>
#include <vector>

#include "figure/canvas.hpp"

namespace cellproof {

struct Volcano {
    struct Gene {
        std::string name;
        double logFoldChange = 0;
        double adjustedP = 1;
    };

    std::string title;
    std::string first;  // The side on which a positive change is higher.
    std::string second;
    std::shared_ptr<const std::vector<Gene>> genes;
    int selected = -1;
};

/// A p-value can round to 0, which counts as 1e-300.
double minusLogP(double p);
Colour sideColour(bool first);
/// Says on the last line of `box` which colour is up in which side.
void drawSides(Canvas& canvas, Box box, const std::string& first, const std::string& second);

/// Names the clearest genes of each side. A hotspot's value is its gene's place.
Figure volcanoFigure(Volcano volcano);

}  // namespace cellproof
