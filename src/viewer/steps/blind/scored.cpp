#include "viewer/steps/blind/blind.hpp"

namespace cellproof::viewer {
namespace {

struct ScoredView {
    std::string key;
    std::string partition;  // For while the map shows something else.
};

void explainMissingScores(const Engine& engine) {
    if (engine.running()) return ui::note("Scoring against the key…");
    if (!engine.complete()) return ui::note("The study has changed. Continue it, and it is scored again.");
    ui::note("The scoring was stopped.");
    if (ui::button("Score again", !engine.busy())) engine.send(Command("run"));
}

}  // namespace

std::optional<Scored> chooseScoredKey(App& app) {
    const model::Summary& summary = app.engine.state().summary;
    if (summary.exploratory) {
        ui::note("Exploratory: the labels could be seen before the study was final, so this is not a blind test.",
                 ui::Tone::Warning);
    }
    if (!summary.scores) {
        explainMissingScores(app.engine);
        return {};
    }
    Texts keys, options;
    for (const auto& [key, scores] : *summary.scores) {
        keys.push_back(key);
        options.push_back("Against “" + key + "”");
    }
    if (keys.empty()) {
        for (const std::string& note : summary.notes) ui::note(note, ui::Tone::Warning);
        return {};
    }
    int place = placeOf(keys, app.view.of<ScoredView>().key);
    if (keys.size() > 1) place = ui::dropdown("Score against", options, place).value_or(place);
    scoreAgainst(app, keys[place]);
    return Scored{keys[place], summary.scores->at(keys[place])};
}

void scoreAgainst(App& app, const std::string& key) {
    app.view.of<ScoredView>().key = key;
}

Texts distinctPartitions(const model::Summary& summary, const model::KeyScores& scores) {
    Texts names;
    for (const auto& [name, partition] : summary.partitions) {
        if (memberOf(scores.partitions, name) && !memberOf(scores.partitions, partition.sameAs)) names.push_back(name);
    }
    return names;
}

std::optional<int> placeOnMap(const App& app, const Texts& names) {
    const std::string onMap = partitionOnMap(app);
    for (int place = 0; !onMap.empty() && place < std::ssize(names); ++place) {
        if (names[place] == onMap || app.engine.state().summary.partitions.at(names[place]).sameAs == onMap)
            return place;
    }
    return {};
}

void showScoredPartition(App& app, const std::string& partition) {
    app.view.of<ScoredView>().partition = partition;
    app.view.colouring = "partition/" + partition;
}

std::string chooseScoredPartition(App& app, const model::KeyScores& scores) {
    const model::Summary& summary = app.engine.state().summary;
    const Texts names = distinctPartitions(summary, scores);
    Texts titles;
    for (const std::string& name : names) titles.push_back(summary.titleOf(name));
    std::string& shown = app.view.of<ScoredView>().partition;
    if (shown.empty()) shown = currentPartition(app.engine);
    if (const auto onMap = placeOnMap(app, names)) {
        shown = names[*onMap];
    } else if (!partitionOnMap(app).empty()) {
        // The map must not number other clusters than the panel, such as those of a sweep.
        app.view.colouring.clear();
    }
    if (const auto chosen = ui::dropdown("Clustering", titles, placeOf(names, shown)))
        showScoredPartition(app, names[*chosen]);
    return names[placeOf(names, shown)];
}

}  // namespace cellproof::viewer
