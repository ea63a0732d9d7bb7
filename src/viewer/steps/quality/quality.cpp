#include "viewer/steps/quality/quality.hpp"

#include <cmath>

#include "base/text.hpp"
#include "model/input_tables.hpp"
#include "plots/groups.hpp"
#include "viewer/host.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

/// A study that waits for predictions, or was cancelled early, still shows the quality of its cells.
void filterByItself(App& app) {
    const model::State& state = app.engine.state();
    std::string& askedFor = app.view.of<QualityView>().askedFor;
    if (app.engine.stageDone("filter")) return askedFor.clear();
    const std::string wanted = state.input->name + jsonText(state.plan);
    if (std::exchange(askedFor, wanted) != wanted && !app.engine.busy() && !state.error)
        app.engine.send(Command("run").text("stage", "filter"));
}

void listQualityBySample(App& app) {
    const auto* answer = app.engine.ask<std::vector<model::SampleQuality>>("quality_by_sample");
    if (answer == nullptr) return;
    std::vector<model::SampleQuality> samples = *answer;
    std::ranges::sort(samples, plots::naturallyBefore, &model::SampleQuality::name);
    std::vector<ui::Column> columns{
        {"Sample"}, {"Read", Align::Right}, {"Kept", Align::Right}, {"Genes", Align::Right}, {"Counts", Align::Right}};
    if (std::ranges::any_of(samples, [](const auto& sample) { return sample.mitochondrialPercent.has_value(); }))
        columns.push_back({"Mito (%)", Align::Right});
    ui::heading("The cells that are kept");
    ui::table(
        columns, samples.size(),
        [&](int row, int column) -> std::string {
            const model::SampleQuality& sample = samples[row];
            if (column == 0) return sample.name;
            if (column < 3) return withCommas(column == 1 ? sample.cells : sample.kept);
            if (column == 5) return sample.mitochondrialPercent ? decimal(*sample.mitochondrialPercent, 1) : "";
            const std::optional<double> median = column == 3 ? sample.genes : sample.counts;
            return median ? withCommas(std::llround(*median)) : "";
        },
        "Quality by sample");
    ui::hint("The columns after “Kept” are medians of those cells.");
}

}  // namespace

void qualityPanel(App& app) {
    const model::Summary& summary = app.engine.state().summary;
    const auto figure = [](const std::optional<int>& cells) { return cells ? withCommas(*cells) : "…"; };
    const auto edit = [&](std::initializer_list<const char*> pointers) {
        for (const char* pointer : pointers) planSetting(app, pointer, Rerun::yes);
    };
    ui::headlineNumbers({{figure(summary.cells), "cells kept"}, {figure(summary.cellsSetAside), "set aside"}});
    if (app.engine.state().shared) {
        showFindings(app, "quality");
        return listQualityBySample(app);
    }
    filterByItself(app);
    ui::hint("Drag a line in a plot, or type a limit, and the study runs again. Empty a field for its default.");
    edit({"/filter/min_genes", "/filter/min_counts", "/filter/max_mitochondrial", "/filter/max_doublet_score"});

    showFindings(app, "quality");
    if (summary.cellsSetAside.value_or(0) > 0 && textWithButton("Each cell that was set aside, and why", "removed.csv"))
        host::saveFile("removed.csv");
    listQualityBySample(app);

    ui::heading("Less often needed");
    edit({"/filter/max_genes", "/filter/max_counts", "/filter/mitochondrial_genes", "/doublets/score",
          "/doublets/expected_percent"});
}

}  // namespace cellproof::viewer
