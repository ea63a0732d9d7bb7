#include "viewer/shell/steps.hpp"

#include <algorithm>

namespace cellproof::viewer {
namespace {

const std::vector<Step>& allSteps() {
    static const std::vector<Step> steps{dataStep(),    qualityStep(), clustersStep(), typesStep(),   plotsStep(),
                                         compareStep(), blindStep(),   shareStep(),    advancedStep()};
    return steps;
}

struct Ending {
    static constexpr auto place = "";
    std::optional<std::string> until;
};

}  // namespace

std::string_view needsNothing(const Engine& /*engine*/) {
    return "";
}

std::string_view needsInput(const Engine& engine) {
    return engine.state().input ? "" : "Open some cells first: drop files on this page, or try the simulated sample.";
}

std::string_view whyNoResult(const Engine& engine) {
    if (!engine.state().input) return needsInput(engine);
    if (engine.running()) return "The study is running. This step fills in when its results are ready.";
    if (engine.complete() && engine.planned<Ending>().until)
        return "The plan stops before this step. Change “Stop after” under Advanced, All settings.";
    return "There is nothing to show yet. Run the study with the button below.";
}

std::string_view needsClusters(const Engine& engine) {
    const model::Summary& summary = engine.state().summary;
    return summary.supported || !summary.sweeps.empty() || !summary.partitions.empty() ? "" : whyNoResult(engine);
}

std::string_view needsMarkers(const Engine& engine) {
    return engine.stageDone("markers") ? "" : whyNoResult(engine);
}

std::string_view needsWholeStudy(const Engine& engine) {
    return engine.complete() ? "" : whyNoResult(engine);
}

std::vector<Step> stepsOf(const Engine& engine) {
    std::vector<Step> steps = allSteps();
    for (Step& step : steps) {
        std::erase_if(step.tabs, [&](const Tab& tab) {
            if (engine.state().shared && !(tab.shared && tab.obstacle(engine).empty())) return true;
            return tab.shown != nullptr && !tab.shown(engine);
        });
        if (engine.state().shared && !step.alias.empty()) std::swap(step.name, step.alias);
    }
    std::erase_if(steps, [](const Step& step) { return step.tabs.empty(); });
    return steps;
}

Place placeShown(const App& app) {
    const std::vector<Step> steps = stepsOf(app.engine);
    auto step = std::ranges::find_if(steps, [&](const Step& one) {
        return one.name == app.view.step || (!one.alias.empty() && one.alias == app.view.step);
    });
    if (step == steps.end()) step = steps.begin();
    const auto tab = std::ranges::find(step->tabs, app.view.tab, &Tab::name);
    const bool leadsOn = step + 1 != steps.end() && step[1].numbered;
    return {*step, tab == step->tabs.end() ? step->tabs.front() : *tab, leadsOn ? step[1].name : ""};
}

void followFormerName(View& view) {
    for (const Step& step : allSteps()) {
        for (const Tab& tab : step.tabs) {
            if (std::ranges::count(tab.formerly, view.step) > 0) return view.go(step.name, tab.name);
        }
    }
}

}  // namespace cellproof::viewer
