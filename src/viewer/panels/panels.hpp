#pragma once

#include "viewer/app.hpp"
#include "viewer/ui/widgets.hpp"

/// One file each. steps.cpp lists those that are steps.
namespace cellproof::viewer {

void dataPanel(App& app);
void planPanel(App& app);
void sweepPanel(App& app);
void keyPanel(App& app);

/// The middle of the window, without and with an input.
void welcomePanel(App& app);
void mapPanel(App& app);

/// Below every step: the progress of a run, or the next thing to do.
void footerPanel(App& app);
float footerHeight(const App& app);

}  // namespace cellproof::viewer
