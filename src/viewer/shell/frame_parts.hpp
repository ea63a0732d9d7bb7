#pragma once

#include "viewer/app.hpp"

/// What stands around every step.
namespace cellproof::viewer {

constexpr float pageMargin = 20;

/// The study's name, undo and the theme. The name begins at `nameLeft`.
void drawHeader(App& app, Box box, float nameLeft);

/// Both return whether a step was chosen with the keyboard.
bool drawStepColumn(App& app);
bool drawStepBar(App& app);
float stepBarHeight(const App& app, float width);

/// Draws the error at the top of `box`, where scrolling cannot hide it, and returns its height.
float drawError(App& app, Box box);

/// Below every step: the progress of a run, or the next thing to do. Without `withNext`, only a run's.
void footerPanel(App& app, bool withNext);
float footerHeight(const App& app, bool withNext);

}  // namespace cellproof::viewer
