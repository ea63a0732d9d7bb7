#pragma once

#include <functional>

#include "figure/canvas.hpp"

namespace cellproof::viewer::ui {

constexpr float downloadSize = 20;

/// The place for a download button at the end of `line`. It reaches into the panel's margin, to take little room.
Box downloadPlace(Box line);
bool downloadButton(std::string_view label, Box box, std::string_view tip);

/// A download button that offers SVG and PNG. `make` is called once the user has chosen.
void offerFigure(Box button, float width, const std::function<Figure()>& make);

/// Like `figure`, for one whose drawing needs the screen. The download is what `make` returns.
void screenFigure(const Figure& shown, const std::function<Figure()>& make);

}  // namespace cellproof::viewer::ui
