#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "figure/canvas.hpp"

namespace cellproof {

using TextMeasurer = std::function<float(std::string_view text, bool bold)>;

/// About the width of `text` in an SVG figure, which is set in Arial or Helvetica at 12 pixels.
float estimatedTextWidth(std::string_view text, bool bold);

/// An `<svg>` element `width` pixels wide, with the figure in light inks below its title. It is valid XML whatever the
/// texts hold, and has no ids, styles or scripts, so any number can stand in one HTML page.
/// web/page/graphics.ts paints it as PNG, and relies on all shapes being `<path>` and `<text>` children of the root.
std::string figureSvg(const Figure& figure, float width, const TextMeasurer& measure = estimatedTextWidth);

}  // namespace cellproof
