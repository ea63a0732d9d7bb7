#pragma once

#include <string_view>
#include <vector>

#include "viewer/app.hpp"

namespace cellproof::viewer {

/// What must happen before a panel has anything to show, or "" if nothing.
using Obstacle = std::string_view (*)(const Engine&);

std::string_view needsNothing(const Engine& engine);
std::string_view needsInput(const Engine& engine);
std::string_view needsClusters(const Engine& engine);
std::string_view needsMarkers(const Engine& engine);
std::string_view needsWholeStudy(const Engine& engine);
/// For a result that is missing: whether to wait, to run, or to change the plan.
std::string_view whyNoResult(const Engine& engine);

struct Tab {
    std::string_view name;
    void (*panel)(App&);
    Obstacle obstacle = needsInput;
    void (*centre)(App&) = nullptr;          // Takes the place of the map.
    bool (*shown)(const Engine&) = nullptr;  // Always, if null.
    bool shared = false;                     // A shared page has it too.
    std::vector<std::string_view> formerly;  // The steps that links and lessons may still call it by.
};

struct Step {
    std::string_view name;
    std::vector<Tab> tabs;   // One alone is not drawn as a tab.
    bool numbered = true;    // Otherwise it is listed apart, and “Next” passes over it.
    std::string_view alias;  // Its name in a shared page, where the usual one would mislead.
};

// Each folder of steps/ defines one, in its step.cpp.
Step dataStep();
Step qualityStep();
Step clustersStep();
Step typesStep();
Step plotsStep();
Step compareStep();
Step blindStep();
Step shareStep();
Step advancedStep();

/// Those that this study has, each with the tabs that it has, in the order of the left column.
std::vector<Step> stepsOf(const Engine& engine);

struct Place {
    Step step;
    Tab tab;
    std::string_view next;  // The next numbered step, if any.
};

Place placeShown(const App& app);

/// Turns a former step's name into today's step and tab.
void followFormerName(View& view);

}  // namespace cellproof::viewer
