#pragma once

#include "figure/canvas.hpp"
#include "study/feature.hpp"

namespace cellproof {

struct SizedFigure {
    Figure figure;
    int millimetres = 0;
};

/// The figures that a paper usually shows, as far as the study has got. They are made from the answers that the page
/// gets, so they tell no more of a sealed column than it does.
std::vector<SizedFigure> usualFigures(const Study& study);

}  // namespace cellproof
