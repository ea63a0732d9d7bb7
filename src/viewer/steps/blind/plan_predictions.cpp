#include <algorithm>

#include "base/text.hpp"
#include "viewer/app.hpp"
#include "viewer/steps/advanced/plan.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

struct Measure {
    const char* name;
    const char* title;
    const char* explanation;
    std::size_t labels;  // 0 for any number.
};

constexpr Measure measures[] = {
    {"recovery", "Recovery", "The share of a label's cells that land in one cluster.", 1},
    {"purity", "Purity", "The share of that cluster which has the label.", 1},
    {"overlap", "Overlap", "How far two labels share their clusters, from 0 to 1.", 2},
    {"pair", "Pair score", "How well the clusters tell two labels apart: 0 is chance, 1 is perfect.", 2},
    {"resolved", "Best resolved", "The lower of recovery and purity, for the best of several labels.", 0},
};

/// Keeps `chosen` among `labels`, and at `count` of them unless that is 0.
void chooseLabels(std::string_view title, const ui::Texts& labels, std::size_t count, ui::Texts& chosen) {
    std::erase_if(chosen, [&](const std::string& label) { return std::ranges::count(labels, label) == 0; });
    while (chosen.size() < std::max<std::size_t>(count, 1)) chosen.push_back(labels[chosen.size() % labels.size()]);
    if (count > 0) chosen.resize(count);
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        const std::string name = std::string(title) + (count == 1 ? "" : " " + std::to_string(i + 1));
        if (const auto picked = ui::choice({name}, labels, placeOf(labels, chosen[i]))) chosen[i] = labels[*picked];
    }
    if (count > 0) return;
    const ui::IdScope scope(title);
    if (ui::button("One more label", chosen.size() < labels.size())) chosen.push_back(labels[chosen.size()]);
    ui::sameLine();
    if (ui::button("One fewer", chosen.size() > 1)) chosen.pop_back();
}

void draftPrediction(App& app) {
    PredictionDraft& draft = app.view.of<PlanView>().prediction;
    const Json keys = app.engine.summary()["keys"];
    ui::Texts titles;
    for (const Measure& measure : measures) titles.emplace_back(measure.title);
    draft.measure =
        ui::choice({"Measure", measures[draft.measure].explanation}, titles, draft.measure).value_or(draft.measure);
    const Measure& measure = measures[draft.measure];

    draft.key = std::min(draft.key, keys.size() - 1);
    if (keys.size() > 1) draft.key = ui::choice({"Of the key"}, keys.texts("name"), draft.key).value_or(draft.key);
    const ui::Texts labels = keys[draft.key]["labels"].texts();
    chooseLabels("Label", labels, measure.labels, draft.labels);

    const ui::Texts relations{"at least a value", "at most a value", "at least that of other labels",
                              "at most that of other labels"};
    draft.relation = ui::choice({"Will be"}, relations, draft.relation).value_or(draft.relation);
    const bool relative = draft.relation >= 2;
    if (relative) {
        chooseLabels("Other label", labels, measure.labels, draft.otherLabels);
    } else if (const auto text = ui::textSetting({"Value"}, numberText(draft.value), "")) {
        draft.value = typedNumber(app, "Value", *text).value_or(draft.value);
    }

    const ui::Texts partitions{"", "recommended", "kmeans_chosen", "leiden"};
    const ui::Texts partitionTitles{"The told k, or else the recommended", "The recommended", "k-means at the chosen k",
                                    "Leiden"};
    draft.partition = ui::choice({"In the clusters of"}, partitionTitles, draft.partition).value_or(draft.partition);

    if (!ui::button("Add the prediction")) return;
    Record prediction;
    prediction.text("measure", measure.name).texts("labels", draft.labels).text("key", keys[draft.key]["name"].text());
    prediction.text("is", draft.relation % 2 == 0 ? "at_least" : "at_most");
    relative ? prediction.texts("other_labels", draft.otherLabels) : prediction.number("value", draft.value);
    if (draft.partition > 0) prediction.text("partition", partitions[draft.partition]);
    app.engine.send(setCommand("/predictions/-").encoded("value", prediction.json()));
    draft.open = false;
}

}  // namespace

void planPredictionsTab(App& app) {
    const Json summary = app.engine.summary();
    if (summary["keys"].size() == 0) return ui::note("A prediction is about the labels of a key. Add a key first.");
    PredictionDraft& draft = app.view.of<PlanView>().prediction;
    if (draft.open) {
        draftPrediction(app);
        ui::sameLine();
        if (ui::button("Discard")) draft.open = false;
        return;
    }
    ui::hint("Write down what you expect. Each prediction passes or fails when the key opens.");
    if (ui::button("New prediction")) draft.open = true;
    const ui::Texts sentences = summary["planned_predictions"].texts();
    for (int index = 0; index < std::ssize(sentences); ++index) {
        const ui::IdScope scope(index);
        if (textWithButton(sentences[index], "Remove")) app.engine.send(removeCommand("/predictions", index));
    }
}

}  // namespace cellproof::viewer
