#pragma once

#include "viewer/map/shading.hpp"

namespace cellproof::viewer {

/// The same colours as categories with a palette, so that some cells can be grey and several maps can share one scale.
/// A measure is cut into fine steps, and a cell whose value is not a number gets none.
Shading stepped(const Colouring& colouring, const Values& values);

}  // namespace cellproof::viewer
