#pragma once

#include <span>
#include <string_view>

#include "viewer/app.hpp"

namespace cellproof::viewer {

struct Step {
    std::string_view name;
    void (*panel)(App&);
    /// What the user must do before the panel has anything to show, or "" if nothing.
    std::string_view (*obstacle)(const Engine&);
    bool (*done)(const Engine&);
    /// Whether the button below the panel runs an unfinished study. Otherwise it leads to the next step.
    bool offersRun = true;
    bool optional = false;           // Listed apart, without a number, and passed over by “Next”.
    void (*centre)(App&) = nullptr;  // Takes the place of the map.
};

/// In the order of the left column.
std::span<const Step> steps();

const Step& currentStep(const View& view);

/// Null after the last numbered step, and after an optional one.
const Step* nextStep(const View& view);

}  // namespace cellproof::viewer
