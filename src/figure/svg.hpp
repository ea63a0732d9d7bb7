#pragma once

#include <string>

#include "figure/sheet.hpp"

namespace cellproof {

/// An `<svg>` element `width` pixels wide, with the figure in light inks between its title and caption. It is valid XML
/// whatever the texts hold, and has no ids, styles or scripts, so any number can stand in one HTML page.
/// web/page/png.ts paints it, and relies on all shapes being `<path>` and `<text>` children of the root.
std::string figureSvg(const Figure& figure, float width);

/// The same as a file for print, in which the text has 7 points.
std::string printedSvg(const Figure& figure, float millimetres);

}  // namespace cellproof
