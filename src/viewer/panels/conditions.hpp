#pragma once

namespace cellproof::viewer {

struct App;

struct ConditionsView {};

void conditionsPanel(App& app);
void conditionsCentre(App& app);

}  // namespace cellproof::viewer
