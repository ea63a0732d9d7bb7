#include "base/text.hpp"
#include "figure/count_grid.hpp"
#include "model/answers.hpp"
#include "viewer/steps/blind/blind.hpp"

namespace cellproof::viewer {

void labelsPanel(App& app) {
    const auto scored = chooseScoredKey(app);
    if (!scored) return;
    const std::string partition = chooseScoredPartition(app, scored->scores);
    const auto* table = app.engine.ask<model::LabelTable>("table/" + partition + "/" + scored->key);
    if (table == nullptr) return ui::hint("Counting the cells…");
    const std::string subject = scored->key + ", " + app.engine.state().summary.titleOf(partition);
    Figure grid = countGridFigure({"Cells of each label in each cluster", table->labels, table->clusters, table->counts,
                                   clusterColours(app.engine, partition)});
    grid.name = "Labels by cluster, " + subject;
    ui::figure(grid);
    ui::hint("The stronger the colour, the more of that label's cells. Adjusted Rand index: " + decimal(table->ari, 3) +
             ".");

    constexpr Align right = Align::Right;
    const auto cell = [&](int row, int column) -> std::string {
        const auto& fit = table->fits[row];
        if (column == 0) return table->labels[row];
        if (!fit) return column == 1 ? "0" : "–";
        const std::string cells[] = {withCommas(fit->cells), table->clusters[fit->cluster], decimal(fit->recovery, 3),
                                     decimal(fit->purity, 3)};
        return cells[column - 1];
    };
    ui::table({{"Label"}, {"Cells", right}, {"Best cluster", right}, {"Recovery", right}, {"Purity", right}},
              table->labels.size(), cell, "Recovery and purity, " + subject);
    ui::hint(
        "A label's best cluster holds most of its cells. Low recovery means that the label was split, and low purity "
        "that it shares that cluster with others.");
}

}  // namespace cellproof::viewer
