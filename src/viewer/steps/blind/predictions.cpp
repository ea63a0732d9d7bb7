#include "base/text.hpp"
#include "viewer/steps/blind/blind.hpp"
#include "viewer/widgets/draw.hpp"

namespace cellproof::viewer {
namespace {

struct PredictedMeasure {
    const char* name;
    const char* title;
    const char* explanation;
    std::size_t labels;  // 0 for any number.
    double least = 0;
};

constexpr PredictedMeasure predictedMeasures[] = {
    {"recovery", "Recovery", "The share of a label's cells that land in one cluster.", 1},
    {"purity", "Purity", "The share of that cluster which has the label.", 1},
    {"overlap", "Overlap", "How far two labels share their clusters, from 0 to 1.", 2},
    {"pair", "Pair score", "How well the clusters tell two labels apart: 0 is chance, 1 is perfect.", 2, -1},
    {"resolved", "Best resolved", "The lower of recovery and purity, for the best of several labels.", 0},
};

/// The form for a new prediction. Numbers are places in its lists.
struct PredictionDraft {
    std::optional<std::size_t> openAt;  // The number of predictions. The form stays until the engine has taken one.
    int measure = 0, key = 0, relation = 0, partition = 0;
    double value = 0.8;
    Texts labels, otherLabels;
};

/// Keeps `chosen` among `labels`, and at `count` of them unless that is 0. Those that it adds begin at `first`.
void choosePredictedLabels(const std::string& title, const Texts& labels, std::size_t count, std::size_t first,
                           Texts& chosen) {
    const auto addOne = [&] { chosen.push_back(labels[(first + chosen.size()) % labels.size()]); };
    std::erase_if(chosen, [&](const std::string& label) { return std::ranges::count(labels, label) == 0; });
    while (chosen.size() < std::max<std::size_t>(count, 1)) addOne();
    if (count > 0) chosen.resize(count);
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        const std::string name = title + (count == 1 ? "" : " " + std::to_string(i + 1));
        if (const auto picked = ui::choice({name}, labels, placeOf(labels, chosen[i]))) chosen[i] = labels[*picked];
    }
    if (count > 0) return;
    const ui::IdScope scope(title);
    if (ui::button("One more label", chosen.size() < labels.size())) addOne();
    ui::sameLine();
    if (ui::button("One fewer", chosen.size() > 1)) chosen.pop_back();
}

void typePredictedValue(App& app, const PredictedMeasure& measure, double& value) {
    const auto text = ui::textSetting({"Value"}, numberText(value), "");
    const auto typed = text ? typedNumber(app, "Value", *text) : std::nullopt;
    if (!typed) return;
    if (*typed >= measure.least && *typed <= 1) {
        value = *typed;
    } else {
        app.view.problem = std::string(measure.title) + " lies between " + numberText(measure.least) +
                           " and 1, so it cannot be " + *text + ". For 80%, type 0.8.";
    }
}

void draftPrediction(App& app, PredictionDraft& draft) {
    const std::vector<model::Key>& keys = app.engine.state().summary.keys;
    const auto choose = [](const ui::Setting& setting, const Texts& options, int& place) {
        place = std::min<int>(place, options.size() - 1);
        if (options.size() > 1) place = ui::choice(setting, options, place).value_or(place);
    };
    Texts titles, keyNames;
    for (const PredictedMeasure& measure : predictedMeasures) titles.emplace_back(measure.title);
    for (const model::Key& key : keys) keyNames.push_back(key.name);
    choose({"Measure", predictedMeasures[draft.measure].explanation}, titles, draft.measure);
    choose({"Of the key"}, keyNames, draft.key);
    const PredictedMeasure& measure = predictedMeasures[draft.measure];
    const model::Key& key = keys[draft.key];
    choosePredictedLabels("Label", key.labels, measure.labels, 0, draft.labels);
    choose({"Will be"},
           {"at least a value", "at most a value", "at least that of other labels", "at most that of other labels"},
           draft.relation);
    const bool relative = draft.relation >= 2;
    relative ? choosePredictedLabels("Other label", key.labels, measure.labels, 1, draft.otherLabels)
             : typePredictedValue(app, measure, draft.value);
    constexpr const char* partitions[] = {"", "recommended", "kmeans_chosen", "leiden"};
    choose({"In the clusters of"},
           {"The told k, or else the recommended", "The recommended", "k-means at the chosen k", "Leiden"},
           draft.partition);

    if (ui::button("Add the prediction")) {
        Record prediction;
        prediction.text("measure", measure.name).texts("labels", draft.labels).text("key", key.name);
        prediction.text("is", draft.relation % 2 == 0 ? "at_least" : "at_most");
        relative ? prediction.texts("other_labels", draft.otherLabels) : prediction.number("value", draft.value);
        if (draft.partition > 0) prediction.text("partition", partitions[draft.partition]);
        app.engine.send(setCommand("/predictions/-").encoded("value", prediction.json()));
    }
    ui::sameLine();
    if (ui::button("Discard")) draft.openAt.reset();
}

void showPredictionOutcome(const model::Summary& summary, const model::TestedPrediction& tested) {
    const auto [word, tone] = tested.outcome == "passed"   ? std::pair{"Passed. ", ui::Tone::Good}
                              : tested.outcome == "failed" ? std::pair{"Failed. ", ui::Tone::Danger}
                                                           : std::pair{"Not testable. ", ui::Tone::Warning};
    const bool known = memberOf(summary.partitions, tested.partition) != nullptr;
    const std::string scope = known ? " (" + summary.titleOf(tested.partition) + "; key “" + tested.key + "”)" : "";
    ui::note(word + tested.detail + scope, tone);
}

void listPredictions(App& app) {
    const model::Summary& summary = app.engine.state().summary;
    for (int index = 0; index < std::ssize(summary.plannedPredictions); ++index) {
        const std::string& text = summary.plannedPredictions[index];
        const ui::IdScope scope(index);
        if (app.engine.state().shared) {
            ui::paragraph(text);
        } else if (textWithButton(text, "Remove")) {
            app.engine.send(removeCommand("/predictions", index));
        }
        if (summary.predictions) {
            showPredictionOutcome(summary, summary.predictions->at(index));
        } else if (const std::string* reason = memberOf(summary.untestablePredictions, text)) {
            ui::note("Not testable. " + *reason, ui::Tone::Warning);
        }
    }
}

}  // namespace

void predictionsPanel(App& app) {
    const model::State& state = app.engine.state();
    if (state.shared) return listPredictions(app);
    PredictionDraft& draft = app.view.of<PredictionDraft>();
    const std::size_t count = state.summary.plannedPredictions.size();
    if (draft.openAt == count) return draftPrediction(app, draft);
    draft.openAt.reset();

    ui::paragraph(
        app.engine.keyOpen()
            ? "The key is open, so any change here makes the study exploratory."
            : "The key is sealed. Write down what you expect: each prediction passes or fails when it opens.");
    if (ui::button("New prediction")) draft.openAt = count;
    if (!app.engine.keyOpen()) {
        ui::sameLine();
        if (ui::button("On to the freeze", state.complete)) app.view.go("Blind test", "Scores");
    }
    listPredictions(app);
    ui::heading("Keys and shuffles");
    editKeys(app);
    planSetting(app, "/scoring/permutations");
}

}  // namespace cellproof::viewer
