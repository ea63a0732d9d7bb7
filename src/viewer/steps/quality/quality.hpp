#pragma once

#include <map>
#include <string>

#include "viewer/app.hpp"

namespace cellproof::viewer {

struct QualityView {
    std::string sample;    // The one that is plotted; empty for all.
    std::string askedFor;  // The input and plan that were last run, so that a cancelled run stays cancelled.

    // A new limit voids the engine's answers. These stand in meanwhile, so that the plots do not blink.
    std::optional<model::Quality> quality;
    std::map<std::string, Values> values;

    // The limit in hand. It is shown until the engine's next state.
    std::string dragged;
    double draggedTo = 0;
    int draggedAt = -1;
};

void qualityPanel(App& app);
void qualityCentre(App& app);

}  // namespace cellproof::viewer
