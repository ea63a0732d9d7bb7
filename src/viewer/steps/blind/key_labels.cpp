#include "base/text.hpp"
#include "figure/count_grid.hpp"
#include "viewer/app.hpp"
#include "viewer/steps/blind/key.hpp"
#include "viewer/steps/blind/key_tabs.hpp"

namespace cellproof::viewer {
namespace {

constexpr Align right = Align::Right;

Json tableOf(App& app, const std::string& partition, const std::string& key) {
    const Json table = app.engine.query("table/" + partition + "/" + key).json;
    if (!table.exists()) ui::hint("Counting the cells…");
    return table;
}

void showNaming(const std::string& title, const Json& naming) {
    const Json clusters = naming["clusters"];
    ui::heading(title + ": " + withCommas(naming["right"].integer()) + " of " + withCommas(clusters.size()) +
                " right, with " + percent(naming["cell_share"].number()) + " of the cells");
    ui::table({{"Cluster and name"}, {"By the key"}, {"Result"}}, clusters.size(), [&](int row, int column) {
        const std::string name = clusters[row]["name"].text();
        const std::string cells[] = {std::to_string(row) + "  " + (name.empty() ? "(no name)" : name),
                                     clusters[row]["truth"].text(), clusters[row]["right"].flag() ? "right" : "WRONG"};
        return cells[column];
    });
}

}  // namespace

void countsTab(App& app, const std::string& key) {
    const std::string partition = choosePartition(app);
    const Json table = tableOf(app, partition, key);
    if (!table.exists()) return;
    CountGrid grid{"Cells of each label in each cluster", table["labels"].texts(), table["clusters"].texts()};
    for (const Json& row : table["counts"].items()) {
        grid.counts.emplace_back();
        for (const Json& count : row.items()) grid.counts.back().push_back(count.integer());
    }
    grid.colours = clusterColours(app.engine, partition);
    ui::figure(countGridFigure(std::move(grid)));
    ui::hint(
        "The stronger the colour, the more of that label's cells. Point at a square for its exact count. Adjusted Rand "
        "index: " +
        decimal(table["ari"].number(), 3) + ".");
}

void labelsTab(App& app, const std::string& key) {
    const Json table = tableOf(app, choosePartition(app), key);
    if (!table.exists()) return;
    ui::table({{"Label"}, {"Cells", right}, {"Best cluster", right}, {"Recovery", right}, {"Purity", right}},
              table["labels"].size(), [&](int row, int column) -> std::string {
                  const Json fit = table["fits"][row];
                  if (column == 0) return table["labels"][row].text();
                  if (column == 1) return withCommas(fit["cells"].integer());
                  if (!fit.exists()) return "–";
                  if (column == 2) return table["clusters"][fit["cluster"].integer()].text();
                  return decimal(fit[column == 3 ? "recovery" : "purity"].number(), 3);
              });
    ui::hint(
        "A label's best cluster holds most of its cells. Low recovery means that the label was split, and low purity "
        "that it shares that cluster with others.");
}

void nameScoresTab(App& app, const std::string& key) {
    const std::string partition = choosePartition(app);
    const Json scores = app.engine.summary()["scores"];
    const Json names = scores[key]["partitions"][partition]["names"];
    if (names["rule"].exists()) showNaming("The rule's names", names["rule"]);
    if (names["own"].exists()) showNaming("Your names", names["own"]);
    if (names.size() > 0) {
        return ui::hint(
            "By the key, a cluster is called after the label of at least half of it, or else “unresolved”.");
    }
    if (!app.engine.summary()["partitions"][partition]["names"].exists()) {
        return ui::note("This partition has no names.");
    }
    ui::note("No name of this partition is a label of “" + key + "”, so the names cannot be scored against it.");
    for (const auto& [other, score] : scores.members()) {
        if (score["partitions"][partition]["names"].size() > 0 && ui::button("Score against “" + other + "”")) {
            app.view.of<KeyView>().key = other;
        }
    }
}

}  // namespace cellproof::viewer
