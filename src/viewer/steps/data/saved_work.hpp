#pragma once

#include "viewer/app.hpp"

namespace cellproof::viewer {

/// Part of the start screen.
void savedWorkList(App& app);

/// If the page's link has saved work, offers it at the top of `box`. Returns the height that this takes.
float offerSavedWork(App& app, Box box, float margin);

/// Says at the right of `box` whether the open study is saved.
void savingStatus(App& app, Box box);

}  // namespace cellproof::viewer
