#include "base/text.hpp"
#include "viewer/app.hpp"
#include "viewer/steps/advanced/sweep.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

/// The level on the map, or else the one that the plan shows first.
Json pickSupportedLevel(App& app, const Json& levels) {
    const ui::Texts partitions = levels.texts("partition");
    const std::string onMap = partitionOnMap(app), first = app.engine.plan()["recommended"].text();
    int level = placeOf(partitions, onMap.starts_with("supported:") ? onMap : first);
    ui::Texts labels;
    for (const Json& each : levels.items()) {
        std::string name = each["name"].text();
        name[0] = static_cast<char>(std::toupper(name[0]));
        labels.push_back(name + ": " + withCommas(each["clusters"].integer()));
    }
    if (const auto chosen = ui::tabs(labels, level)) {
        level = *chosen;
        app.view.colouring = "partition/" + (partitions[level] == first ? "recommended" : partitions[level]);
    }
    if (partitions[level] != first && !app.engine.state().shared) {
        if (app.engine.keyOpen())
            ui::note("The key is open, so a change makes the study exploratory.", ui::Tone::Warning);
        if (ui::button("Use this level for markers and names")) {
            app.engine.send(setCommand("/recommended").text("value", partitions[level]));
            app.engine.send(Command("run"));
            app.view.colouring = "partition/recommended";
        }
    }
    return levels[level];
}

std::string groupOfSplit(const Json& split, int side) {
    return std::to_string(split["groups"][side].integer());
}

void showSplitGenes(const Json& split) {
    for (const int side : {0, 1}) {
        const ui::Texts genes = split["genes"][side].texts();
        ui::paragraph(genes.empty() ? "No single gene is clearly higher in group " + groupOfSplit(split, side) + "."
                                    : "Higher in group " + groupOfSplit(split, side) + ": " + listOf(genes) + ".");
    }
}

}  // namespace

void supportedTab(App& app) {
    const Json supported = app.engine.summary()["supported"];
    if (!supported.exists()) {
        return ui::hint(
            app.engine.complete()  ? "The plan stops before this. Change “Stop after” under Plan, All settings."
            : app.engine.running() ? "The study is running. These groups appear when they are ready."
                                   : "These groups have not been found yet. Run the study with the button below.");
    }
    showFindings(app, "supported");
    const Json level = pickSupportedLevel(app, supported["levels"]), splits = level["splits"];
    if (splits.size() == 0) return ui::hint("No split holds at this level.");

    ui::heading("Why each group stays apart from its closest");
    int& chosen = app.view.of<SweepView>().split;
    if (chosen >= splits.size()) chosen = 0;
    const auto pairOf = [&](int row) { return groupOfSplit(splits[row], 0) + " and " + groupOfSplit(splits[row], 1); };
    showSplitGenes(splits[chosen]);
    const auto cell = [&](int row, int column) {
        return column == 0 ? pairOf(row) : decimal(splits[row][column == 1 ? "strength" : "support"].number(), 2);
    };
    chosen = ui::choiceTable({{"Groups"}, {"Strength", Align::Right}, {"Support", Align::Right}}, splits.size(), cell,
                             {[&](int row) { return "Groups " + pairOf(row); }, chosen})
                 .value_or(chosen);
    ui::hint("Strength grows with the gap between two groups and with their size; this level needs " +
             numberText(level["least_strength"].number()) +
             ". Support is how far their genes differ, allowing for depth; every level needs " +
             numberText(supported["least_support"].number()) +
             ", and above 1 no search through noise would be expected to do as well. Click a row for its genes.");
    showNotes(app.engine.summary()["notes"], ui::Tone::Warning);
}

}  // namespace cellproof::viewer
