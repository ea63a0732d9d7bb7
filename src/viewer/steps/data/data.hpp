#pragma once

#include "viewer/app.hpp"

namespace cellproof::viewer {

void dataPanel(App& app);

/// The columns that describe the cells, with the ways to add more and to seal one.
void showAddedTables(App& app);

/// The middle of the window without an input.
void welcomePanel(App& app);

}  // namespace cellproof::viewer
