#include "base/text.hpp"
#include "viewer/steps/advanced/advanced.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

struct SupportedView {
    int split = 0;
};

/// The level on the map, or else the one that the plan shows first.
const model::Supported::Level& chooseSupportedLevel(App& app, const model::Supported& supported) {
    Texts partitions, labels;
    for (const model::Supported::Level& level : supported.levels) {
        partitions.push_back(level.partition);
        labels.push_back("The " + level.name + " level: " + countOf(level.clusters, "cluster"));
    }
    const std::string onMap = partitionOnMap(app);
    const int shown =
        placeOf(partitions, onMap.starts_with("supported:") ? onMap : app.engine.planned<PlannedCourse>().recommended);
    if (const auto chosen = ui::dropdown("Level", labels, shown))
        app.view.colouring = "partition/" + partitions[*chosen];
    if (ui::button("Show this level on the map", onMap != partitions[shown]))
        app.view.colouring = "partition/" + partitions[shown];
    return supported.levels[shown];
}

void showGenesOfSides(const model::Supported::Split& split) {
    for (const int side : {0, 1}) {
        const std::string cluster = "cluster " + std::to_string(split.groups[side]);
        ui::paragraph(split.genes[side].empty() ? "No single gene is clearly higher in " + cluster + "."
                                                : "Higher in " + cluster + ": " + listOf(split.genes[side]) + ".");
    }
}

}  // namespace

void showSupportedLevels(App& app, const model::Supported& supported) {
    const model::Supported::Level& level = chooseSupportedLevel(app, supported);
    const std::vector<model::Supported::Split>& splits = level.splits;
    if (splits.empty()) return ui::hint("No split holds at this level.");
    int& chosen = app.view.of<SupportedView>().split;
    if (chosen >= std::ssize(splits)) chosen = 0;
    const auto pairOf = [&](int row) {
        return std::to_string(splits[row].groups[0]) + " and " + std::to_string(splits[row].groups[1]);
    };
    const auto cell = [&](int row, int column) {
        return column == 0 ? pairOf(row) : decimal(column == 1 ? splits[row].strength : splits[row].support, 2);
    };
    ui::heading("Why each cluster stays apart from its closest");
    showGenesOfSides(splits[chosen]);
    chosen = ui::choiceTable({{"Pair"}, {"Strength", Align::Right}, {"Support", Align::Right}}, splits.size(), cell,
                             {[&](int row) { return "Clusters " + pairOf(row); }, chosen}, "Splits, " + level.name)
                 .value_or(chosen);
    ui::hint("Strength grows with the gap between two clusters and with their size; this level needs " +
             numberText(level.leastStrength) +
             ". Support is how far their genes differ, allowing for depth; every level needs " +
             numberText(supported.leastSupport) +
             ", and above 1 no search through noise would be expected to do as well. A pair below these stays apart if "
             "its clusters are of different lineages, or a coarser level parts them. Click a row for its genes.");
}

}  // namespace cellproof::viewer
