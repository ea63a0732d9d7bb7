#pragma once

#include "figure/heatmap_frame.hpp"

namespace cellproof {

/// The part of a heatmap in `window`, with the matrix drawn as rectangles and not as a texture.
Figure heatmapFigure(std::string title, HeatmapFigure heatmap, Box window);

}  // namespace cellproof
