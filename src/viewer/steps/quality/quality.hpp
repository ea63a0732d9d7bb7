#pragma once

#include <map>
#include <string>

#include "viewer/engine.hpp"

namespace cellproof::viewer {

struct App;

struct QualityView {
    std::string sample;    // The one that is plotted; empty for all.
    std::string askedFor;  // The input and plan that a run was started for, so that a cancelled one stays cancelled.

    // A new limit voids the engine's answers. These stand in meanwhile, so that the plots do not blink.
    Json quality;
    std::map<std::string, Values> values;

    // The limit in hand. It is shown until the engine's next state.
    std::string dragged;
    double draggedTo = 0;
    int draggedAt = -1;
};

void qualityPanel(App& app);
void qualityCentre(App& app);

}  // namespace cellproof::viewer
