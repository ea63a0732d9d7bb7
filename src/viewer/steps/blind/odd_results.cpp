#include "base/text.hpp"
#include "viewer/steps/blind/blind.hpp"
#include "viewer/widgets/draw.hpp"

namespace cellproof::viewer {
namespace {

struct OddResultsView {
    std::string label;
    std::string gene;  // Empty for the one that the engine picks.
};

void showOddResult(App& app, const model::OddResult& odd) {
    const std::pair<std::string, model::OddResult::Detection> parts[] = {
        {odd.label + " in cluster " + std::to_string(odd.cluster), odd.inside},
        {odd.label + " elsewhere", odd.rest},
        {"All other cells", odd.others}};
    const auto cell = [&](int row, int column) {
        const auto& [title, part] = parts[row];
        const std::string cells[] = {title, withCommas(part.cells),
                                     part.share ? decimal(100 * *part.share, 1) + "%" : "–"};
        return cells[column];
    };
    ui::table({{"Cells"}, {"Number", Align::Right}, {"With " + odd.gene, Align::Right}}, 3, cell,
              odd.gene + " in " + odd.label);
    ui::hint(odd.text);
    if (ui::button("Show the gene on the map")) app.view.colouring = "gene/" + odd.gene;
}

void checkAnyLabel(App& app, const Scored& scored) {
    OddResultsView& view = app.view.of<OddResultsView>();
    const std::vector<model::Key>& keys = app.engine.state().summary.keys;
    const auto key = std::ranges::find(keys, scored.key, &model::Key::name);
    const Texts& labels = key->labels;
    const std::string partition = chooseScoredPartition(app, scored.scores);
    const bool byUser = std::ranges::count(labels, view.label) > 0 || scored.scores.odd.empty();
    const int label = placeOf(labels, byUser ? view.label : scored.scores.odd.front().label);
    if (const auto chosen = ui::dropdown("Label", labels, label)) view.label = labels[*chosen];
    view.gene = ui::textField("Gene", view.gene, "Any gene. Empty: the one with the widest gap").value_or(view.gene);
    const auto* odd = app.engine.ask<model::OddResult>("odd/" + partition + "/" + std::to_string(key - keys.begin()) +
                                                       "/" + std::to_string(label) + "/" + view.gene);
    if (odd == nullptr) return ui::hint("Counting the cells…");
    odd->problem.empty() ? showOddResult(app, *odd) : ui::note(odd->problem, ui::Tone::Warning);
}

}  // namespace

void oddResultsPanel(App& app) {
    const auto scored = chooseScoredKey(app);
    if (!scored) return;
    const bool shared = app.engine.state().shared.has_value();
    if (!shared) checkAnyLabel(app, *scored);
    const std::vector<model::OddResult>& divided = scored->scores.odd;
    if (divided.empty()) return ui::hint("No label is badly divided among the clusters.");
    ui::heading("The most divided labels (" + app.engine.state().summary.titleOf(divided.front().partition) + ")");
    for (const model::OddResult& odd : divided) {
        const ui::IdScope scope(odd.label);
        if (shared) {
            showOddResult(app, odd);
        } else if (textWithButton(odd.label + ": recovery " + decimal(odd.recovery, 2), "Check")) {
            app.view.of<OddResultsView>() = {odd.label, ""};
            showScoredPartition(app, odd.partition);
        }
    }
}

}  // namespace cellproof::viewer
