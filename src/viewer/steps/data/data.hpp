#pragma once

#include "viewer/app.hpp"

namespace cellproof::viewer {

void dataPanel(App& app);

/// The middle of the window without an input, and its list of samples.
void welcomePanel(App& app);
void siteSampleList(App& app);

}  // namespace cellproof::viewer
