#include "viewer/steps/quality/quality.hpp"

#include "base/text.hpp"
#include "viewer/app.hpp"
#include "viewer/host.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

void filterByItself(App& app) {
    std::string& askedFor = app.view.of<QualityView>().askedFor;
    if (app.engine.stageDone("filter")) return askedFor.clear();
    if (app.engine.busy()) return;
    const std::string wanted = app.engine.input().encoded() + app.engine.plan().encoded();
    if (askedFor == wanted && !ui::button("Check the cells")) return;
    askedFor = wanted;
    app.engine.send(Command("run").text("stage", "filter"));
}

}  // namespace

void qualityPanel(App& app) {
    const Json summary = app.engine.summary();
    const bool filtered = app.engine.stageDone("filter");
    const auto figure = [&](const char* field) { return filtered ? withCommas(summary[field].integer()) : "…"; };
    ui::headlineNumbers({{figure("cells"), "cells kept"}, {figure("cells_set_aside"), "set aside"}});
    filterByItself(app);
    showFindings(app, "quality");
    if (summary["cells_set_aside"].integer() > 0 && textWithButton("Each cell and its reason", "removed.csv"))
        host::saveFile("removed.csv");
    if (summary["key_from_sample"].flag()) {
        ui::hint("The samples are the key, so all cells are judged together.");
    } else if (app.view.of<QualityView>().quality["samples"].size() > 0) {
        ui::hint("Limits from the data are set for each sample. One that you drag or type holds for all.");
    }
    ui::hint("Drag a line in a plot, or type a limit. Empty a field to go back to its default.");
    for (const char* pointer : {"/filter/min_genes", "/filter/min_counts", "/filter/max_mitochondrial",
                                "/filter/mitochondrial_genes", "/filter/max_doublet_score", "/filter/max_genes",
                                "/filter/max_counts", "/doublets/score", "/doublets/expected_percent"})
        planSetting(app, pointer);
}

}  // namespace cellproof::viewer
