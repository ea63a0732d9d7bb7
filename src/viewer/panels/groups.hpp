#pragma once

namespace cellproof::viewer {

struct App;

struct GroupsView {};

void groupsPanel(App& app);

}  // namespace cellproof::viewer
