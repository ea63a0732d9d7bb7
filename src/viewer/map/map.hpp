#pragma once

#include <optional>

#include "viewer/app.hpp"

namespace cellproof::viewer {

/// Draws what stands above the map, and returns the box that is left. Without a map, lists the stages instead.
std::optional<Box> mapControls(App& app);

/// The cells' places on the chosen map, or null while there is none.
Values shownPositions(App& app);

void mapPanel(App& app);

}  // namespace cellproof::viewer
