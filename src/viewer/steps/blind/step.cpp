#include "viewer/shell/steps.hpp"
#include "viewer/steps/blind/blind.hpp"

namespace cellproof::viewer {

Step blindStep() {
    const auto hasKey = [](const Engine& engine) { return engine.state().key != "none"; };
    const auto isOpen = [](const Engine& engine) { return engine.keyOpen(); };
    const auto predicts = [](const Engine& engine) {
        const model::State& state = engine.state();
        return state.key != "none" && !(state.shared && state.summary.plannedPredictions.empty());
    };
    const auto freezeOrScores = [](App& app) { (app.engine.keyOpen() ? scoresPanel : freezePanel)(app); };
    return {"Blind test",
            {{.name = "Predictions", .panel = predictionsPanel, .shown = predicts, .shared = true},
             {.name = "Scores", .panel = freezeOrScores, .shown = hasKey, .shared = true, .formerly = {"Key"}},
             {.name = "Labels", .panel = labelsPanel, .shown = isOpen, .shared = true},
             {.name = "Names", .panel = nameScoresPanel, .shown = isOpen, .shared = true},
             {.name = "Odd results", .panel = oddResultsPanel, .shown = isOpen, .shared = true},
             {.name = "Record", .panel = freezePanel, .shown = isOpen, .shared = true}}};
}

}  // namespace cellproof::viewer
