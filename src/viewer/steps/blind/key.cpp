#include <algorithm>

#include "viewer/app.hpp"
#include "viewer/steps/blind/freeze.hpp"
#include "viewer/steps/blind/key.hpp"
#include "viewer/steps/blind/key_tabs.hpp"

namespace cellproof::viewer {
namespace {

struct KeyTab {
    const char* label;
    void (*show)(App&, const std::string& key);
    bool byKey = true;
};

constexpr int firstRow = 4;
constexpr KeyTab tabs[] = {
    {"Scores", scoresTab},
    {"Clusters × labels", countsTab},
    {"Labels", labelsTab},
    {"Naming", nameScoresTab},
    {"Predictions", predictionsTab, false},
    {"Odd results", oddResultsTab},
    {"Freeze record", [](App& app, const std::string&) { freezePanel(app); }, false},
};

void chooseTab(int& shown, int from, int to) {
    ui::Texts labels;
    for (int tab = from; tab < to; ++tab) labels.emplace_back(tabs[tab].label);
    if (const auto chosen = ui::tabs(labels, shown - from)) shown = from + *chosen;
}

std::string chooseKey(App& app, const ui::Texts& keys) {
    ui::Texts options;
    for (const std::string& key : keys) options.push_back("Against “" + key + "”");
    if (keys.size() > 1) {
        const auto chosen = ui::dropdown("Score against", options, placeOf(keys, app.view.of<KeyView>().key));
        if (chosen) app.view.of<KeyView>().key = keys[*chosen];
    }
    return keys[placeOf(keys, app.view.of<KeyView>().key)];
}

}  // namespace

void showScoredPartition(App& app, const std::string& partition) {
    app.view.of<KeyView>().partition = partition;
    app.view.colouring = "partition/" + partition;
}

std::string choosePartition(App& app) {
    ui::Texts names, titles;
    for (const auto& [name, partition] : app.engine.summary()["partitions"].members()) {
        names.push_back(name);
        titles.push_back(partitionTitle(app.engine, name));
    }
    const std::string onMap = partitionOnMap(app);
    const int shown = placeOf(names, std::ranges::count(names, onMap) > 0 ? onMap : app.view.of<KeyView>().partition);
    if (const auto chosen = ui::dropdown("Partition", titles, shown)) showScoredPartition(app, names[*chosen]);
    return names[shown];
}

void keyPanel(App& app) {
    if (app.engine.state().key == "none") {
        ui::note(
            "There is no key, so the groups cannot be scored. Add a label table or choose a key column under Data.");
        if (ui::button("Go to Data")) app.view.step = "Data";
        return;
    }
    if (!app.engine.keyOpen()) return freezePanel(app);

    chooseTab(app.view.of<KeyView>().tab, 0, firstRow);
    ui::gap(-8);
    chooseTab(app.view.of<KeyView>().tab, firstRow, std::size(tabs));
    const KeyTab& tab = tabs[app.view.of<KeyView>().tab];
    const Json summary = app.engine.summary();
    if (!summary["scores"].exists() && &tab != &tabs[std::size(tabs) - 1]) {
        return ui::note(app.engine.running() ? "The scores appear when the run has finished."
                                             : "The scores are not up to date. Finish the study to score it again.");
    }
    if (summary["exploratory"].flag()) {
        ui::note("Exploratory: the plan changed after the key was opened, so this is not a blind test.",
                 ui::Tone::Warning);
    }
    if (!tab.byKey) return tab.show(app, "");

    ui::Texts keys;
    for (const auto& [name, scores] : summary["scores"].members()) keys.push_back(name);
    if (keys.empty()) return showNotes(summary["notes"], ui::Tone::Warning);
    tab.show(app, chooseKey(app, keys));
}

}  // namespace cellproof::viewer
