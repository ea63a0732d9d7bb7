#include <algorithm>

#include "base/text.hpp"
#include "figure/count_grid.hpp"
#include "figure/score_bars.hpp"
#include "viewer/panels/freeze.hpp"
#include "viewer/panels/parts.hpp"

namespace cellproof::viewer {
namespace {

void showOnMap(App& app, const std::string& partition) {
    app.view.key.partition = partition;
    app.view.colouring = "partition/" + partition;
}

void showScores(App& app, const std::string& key) {
    const Json partitions = app.engine.summary()["partitions"];
    ScoreBars scores{"Agreement with the key (adjusted Rand index)"};
    ui::Texts names;
    for (const auto& [name, partition] : partitions.members()) {
        if (name.starts_with("baseline") || partition["same_as"].exists() || !partition["ari"][key].exists()) continue;
        const Json baseline = partitions[partition["baseline"].text()]["ari"][key];
        if (partitionOnMap(app) == name) scores.selected = names.size();
        names.push_back(name);
        scores.bars.push_back({partition["title"].text(), partition["ari"][key].number(),
                               baseline.exists() ? std::optional(baseline.number()) : std::nullopt});
    }
    if (const auto clicked = ui::figure(scoreBarsFigure(std::move(scores)))) showOnMap(app, names[*clicked]);
    ui::hint(
        "0 is chance and 1 a perfect match. The baseline groups the cells by depth, genes detected and mitochondrial "
        "share alone.");
    showFindings(app, "scores");
}

void showTable(App& app, const std::string& key) {
    ui::Texts names, titles;
    for (const auto& [name, partition] : app.engine.summary()["partitions"].members()) {
        names.push_back(name);
        titles.push_back(partitionTitle(app.engine, name));
    }
    if (names.empty()) return;
    const int shown = placeOf(
        names, std::ranges::count(names, partitionOnMap(app)) > 0 ? partitionOnMap(app) : app.view.key.partition);
    if (const auto chosen = ui::dropdown("Partition", titles, shown)) showOnMap(app, names[*chosen]);

    const Json table = app.engine.query("table/" + names[shown] + "/" + key).json;
    if (!table.exists()) return ui::hint("Counting the cells…");
    CountGrid grid{"Cells of each label in each cluster", table["labels"].texts(),
                   clusterNames(table["counts"][0].size())};
    for (const Json& row : table["counts"].items()) {
        grid.counts.emplace_back();
        for (const Json& count : row.items()) grid.counts.back().push_back(count.integer());
    }
    ui::figure(countGridFigure(std::move(grid)));
    ui::hint(
        "The stronger the colour, the more of that label's cells. Point at a square for its exact count. Adjusted Rand "
        "index: " +
        decimal(table["ari"].number(), 3) + ".");
}

}  // namespace

void keyPanel(App& app) {
    if (app.engine.state()["key"].text() == "none") {
        ui::note(
            "There is no key, so the groups cannot be scored. Add a label table or choose a key column under Data.");
        if (ui::button("Go to Data")) app.view.step = "Data";
        return;
    }
    if (!app.engine.keyOpen()) return freezePanel(app);
    if (!app.engine.complete()) return ui::note("The plan has changed. Finish the study to score it again.");

    const ui::Texts keys = app.engine.summary()["keys"].texts("name");
    if (keys.empty()) return;
    const int shown = placeOf(keys, app.view.key.key);
    if (keys.size() > 1) {
        if (const auto chosen = ui::choice({"Score against"}, keys, shown)) app.view.key.key = keys[*chosen];
    }
    if (const auto tab = ui::tabs({"Scores", "Clusters × labels"}, app.view.key.tab)) app.view.key.tab = *tab;
    (app.view.key.tab == 0 ? showScores : showTable)(app, keys[shown]);
}

}  // namespace cellproof::viewer
