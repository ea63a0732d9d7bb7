#include "viewer/steps/clusters/clusters.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

struct PlannedOmissions {
    static constexpr auto place = "/genes";
    std::string exclude;
    bool excludeRibosomal = false, excludeMitochondrial = false, excludeSex = false, excludeCellCycle = false;
};

void tickOmittedClass(App& app, std::string_view label, const std::string& pointer, bool omitted) {
    bool ticked = omitted;
    tickBox(label, ticked);
    if (ticked != omitted) changeAndRun(app, setCommand(pointer).encoded("value", ticked ? "true" : "false"));
}

}  // namespace

void omittedGenesPanel(App& app) {
    const auto& planned = app.engine.planned<PlannedOmissions>();
    ui::paragraph("If cells of one type fall apart by something that you do not care about, keep its genes out.");
    tickOmittedClass(app, "Cell-cycle genes", "/genes/exclude_cell_cycle", planned.excludeCellCycle);
    tickOmittedClass(app, "Mitochondrial genes", "/genes/exclude_mitochondrial", planned.excludeMitochondrial);
    tickOmittedClass(app, "Ribosomal protein genes", "/genes/exclude_ribosomal", planned.excludeRibosomal);
    tickOmittedClass(app, "Sex genes (XIST and the Y chromosome)", "/genes/exclude_sex", planned.excludeSex);
    ui::gap(10);
    if (const auto list = ui::textSetting({"Other genes", "Symbols or ids, with spaces or commas between them."},
                                          planned.exclude, "None"))
        changeAndRun(app, setCommand("/genes/exclude").text("value", *list));
    for (const std::string& note : app.engine.state().summary.notes) {
        if (!planned.exclude.empty() && note.starts_with("The data lack")) ui::note(note, ui::Tone::Warning);
    }
    ui::hint("They take no part in the clusters or the map, but can still be markers and be plotted.");
}

}  // namespace cellproof::viewer
