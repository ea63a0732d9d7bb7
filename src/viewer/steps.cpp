#include "viewer/steps.hpp"

#include <algorithm>
#include <vector>

#include "viewer/panels/panels.hpp"

namespace cellproof::viewer {
namespace {

bool hasInput(const Engine& engine) {
    return engine.input().exists();
}

bool isComplete(const Engine& engine) {
    return engine.complete();
}

bool hasCells(const Engine& engine) {
    return engine.stageDone("filter");
}

bool hasSweep(const Engine& engine) {
    return engine.summary()["sweeps"]["kmeans"].size() > 0 || engine.summary()["supported"].exists();
}

std::string_view needsNothing(const Engine&) {
    return "";
}

std::string_view needsInput(const Engine& engine) {
    return hasInput(engine) ? "" : "Open some cells first: drop files on this page, or try the simulated sample.";
}

std::string_view needsRun(const Engine& engine) {
    if (!hasInput(engine)) return needsInput(engine);
    return engine.running() ? "The study is running. This step fills in when its results are ready."
                            : "There is nothing to show yet. Run the study with the button below.";
}

std::string_view needsWholeStudy(const Engine& engine) {
    if (isComplete(engine) && engine.plan()["until"].exists()) {
        return "The plan stops before this step. Change “Stop after” under Plan, All settings.";
    }
    return needsRun(engine);
}

bool hasStability(const Engine& engine) {
    return engine.stageDone("stability");
}

bool hasMarkers(const Engine& engine) {
    return engine.stageDone("markers");
}

bool hasNames(const Engine& engine) {
    return engine.summary()["partitions"]["recommended"]["names"].exists();
}

template <bool (*hasResult)(const Engine&)>
std::string_view needs(const Engine& engine) {
    return hasResult(engine) ? "" : needsWholeStudy(engine);
}

constexpr Step table[] = {
    {.name = "Data", .panel = dataPanel, .obstacle = needsNothing, .done = hasInput, .offersRun = false},
    {.name = "Quality",
     .panel = qualityPanel,
     .obstacle = needsInput,
     .done = hasCells,
     .offersRun = false,
     .centre = qualityCentre},
    {.name = "Plan", .panel = planPanel, .obstacle = needsInput, .done = isComplete},
    {.name = "Sweep", .panel = sweepPanel, .obstacle = needs<hasSweep>, .done = hasSweep},
    {.name = "Stability", .panel = stabilityPanel, .obstacle = needs<hasStability>, .done = hasStability},
    {.name = "Markers", .panel = markersPanel, .obstacle = needs<hasMarkers>, .done = hasMarkers},
    {.name = "Names", .panel = namesPanel, .obstacle = needs<hasMarkers>, .done = hasNames},
    {.name = "Key", .panel = keyPanel, .obstacle = needsInput, .done = [](const Engine& e) { return e.keyOpen(); }},
    {.name = "Findings", .panel = findingsPanel, .obstacle = needs<isComplete>, .done = isComplete},
    {.name = "Share", .panel = sharePanel, .obstacle = needs<isComplete>, .done = [](const Engine&) { return false; }},
    {.name = "Explore", .panel = explorePanel, .obstacle = needs<hasSweep>, .optional = true, .centre = exploreCentre},
    {.name = "Select", .panel = selectPanel, .obstacle = needs<hasSweep>, .optional = true, .centre = selectCentre},
    {.name = "Groups", .panel = groupsPanel, .obstacle = needs<hasSweep>, .optional = true},
    {.name = "Batches", .panel = batchesPanel, .obstacle = needsInput, .optional = true, .centre = batchesCentre},
    {.name = "Conditions",
     .panel = conditionsPanel,
     .obstacle = needs<hasSweep>,
     .optional = true,
     .centre = conditionsCentre},
    {.name = "Genes", .panel = genesPanel, .obstacle = needsInput, .optional = true},
    {.name = "Methods", .panel = methodsPanel, .obstacle = needs<hasSweep>, .optional = true, .centre = methodsCentre},
    {.name = "Heatmap",
     .panel = heatmapPanel,
     .obstacle = needs<hasMarkers>,
     .optional = true,
     .centre = heatmapCentre},
};

constexpr std::string_view readOnlySteps[] = {"Sweep", "Stability", "Markers", "Names", "Findings"};

/// Those of the table, or in a shared page those that its recording can fill.
std::vector<Step> shownSteps(std::begin(table), std::end(table));

void keepSharedSteps(const Engine& engine) {
    std::vector<Step> kept{{.name = "Overview", .panel = overviewPanel, .obstacle = needsNothing, .done = hasInput}};
    for (Step step : table) {
        if (step.name == "Markers") step.panel = sharedMarkersPanel;
        if (step.name == "Names") step.panel = sharedNamesPanel;
        const bool works =
            step.name == "Key" ? engine.state().key != "none" : std::ranges::count(readOnlySteps, step.name) > 0;
        if (works && step.obstacle(engine).empty()) kept.push_back(step);
    }
    shownSteps = std::move(kept);
}

}  // namespace

std::span<const Step> steps() {
    return shownSteps;
}

const Step& currentStep(const View& view) {
    const auto found = std::ranges::find(shownSteps, view.step, &Step::name);
    return found == shownSteps.end() ? shownSteps.front() : *found;
}

const Step* nextStep(const View& view) {
    const Step* next = &currentStep(view) + 1;
    return next == shownSteps.data() + shownSteps.size() || next->optional ? nullptr : next;
}

void receiveState(App& app, Json state) {
    const bool wasRunning = app.engine.running();
    app.engine.receiveState(std::move(state));
    if (app.engine.state().shared) keepSharedSteps(app.engine);
    const bool finished = wasRunning && !app.engine.busy() && app.engine.complete();
    if (finished && app.view.step == "Plan") app.view.step = "Sweep";
}

}  // namespace cellproof::viewer
