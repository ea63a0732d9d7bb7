#pragma once

#include <optional>

#include "viewer/map/shading.hpp"

namespace cellproof::viewer {

float legendHeight(const Shading& shading, float width);

/// A click pins a category or lets it go. Returns the category to highlight: the one pointed at, or the pinned one.
std::optional<int> drawLegend(const Shading& shading, std::optional<int>& pinned);

}  // namespace cellproof::viewer
