#pragma once

#include "viewer/app.hpp"
#include "viewer/panels/saved_work.hpp"
#include "viewer/ui/widgets.hpp"

/// The panels that keep no state of their own. steps.cpp lists those that are steps.
namespace cellproof::viewer {

void dataPanel(App& app);
void exportPanel(App& app);

/// The middle of the window, without and with an input.
void welcomePanel(App& app);
void mapPanel(App& app);

/// Parts of the start screen.
void siteSampleList(App& app);
void lessonList(App& app);

/// Below every step: the progress of a run, or the next thing to do.
void footerPanel(App& app);
float footerHeight(const App& app);

}  // namespace cellproof::viewer
