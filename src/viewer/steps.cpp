#include "viewer/steps.hpp"

#include <algorithm>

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
    return engine.summary()["sweeps"]["kmeans"].size() > 0;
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

}  // namespace

std::span<const Step> steps() {
    return table;
}

const Step& currentStep(const View& view) {
    const auto found = std::ranges::find(table, view.step, &Step::name);
    return found == std::end(table) ? table[0] : *found;
}

const Step* nextStep(const View& view) {
    const Step* next = &currentStep(view) + 1;
    return next == std::end(table) || next->optional ? nullptr : next;
}

void receiveState(App& app, Json state) {
    const bool wasRunning = app.engine.running();
    app.engine.receiveState(std::move(state));
    const bool finished = wasRunning && !app.engine.busy() && app.engine.complete();
    if (finished && app.view.step == "Plan") app.view.step = "Sweep";
}

}  // namespace cellproof::viewer
