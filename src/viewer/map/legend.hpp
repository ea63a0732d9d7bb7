#pragma once

#include <optional>

#include "figure/map_figure.hpp"
#include "viewer/map/shading.hpp"

namespace cellproof::viewer {

float legendHeight(const Shading& shading, float width);

/// A click pins a category or lets it go. Returns the category to highlight: the one pointed at, or the pinned one.
std::optional<int> drawLegend(const Shading& shading, std::optional<int>& pinned);

/// Gives a figure of the map the same legend, and names the colouring in its title.
void addLegend(const Shading& shading, MapPlot& map);

}  // namespace cellproof::viewer
