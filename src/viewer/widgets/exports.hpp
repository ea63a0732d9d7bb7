#pragma once

#include <functional>

#include "figure/canvas.hpp"
#include "model/state.hpp"

namespace cellproof::viewer::ui {

constexpr float downloadSize = 20;

/// The place for a download button at the end of `line`. It reaches into the panel's margin, to take little room.
Box downloadPlace(Box line);
bool downloadButton(std::string_view label, Box box, std::string_view tip);

/// Gives downloads their names, titles and warnings. `state` must outlive the frame.
void setShownStudy(const model::State& state);
const model::State& shownStudy();

/// A download button with a menu of formats and widths. `make` is called once the user has chosen.
void offerFigure(Box button, const std::function<Figure()>& make, bool hasNumbers = true);
/// `name` says in plain words what the table holds.
void saveTable(std::string_view name, const std::string& csv);

/// Lends the screen to drawing code of src/figure/.
void paint(const std::function<void(Canvas&)>& draw);

/// Like `figure`, for one whose drawing needs the screen. The download is what `make` returns.
void screenFigure(const Figure& shown, const std::function<Figure()>& make);

}  // namespace cellproof::viewer::ui
