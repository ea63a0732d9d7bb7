#include "viewer/steps/data/data.hpp"

#include "base/text.hpp"
#include "viewer/lessons/lesson.hpp"
#include "viewer/steps/data/design.hpp"
#include "viewer/steps/data/preview.hpp"
#include "viewer/steps/data/saved_work.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

void explainInputs() {
    ui::heading("Counts");
    ui::hint(
        "Cell Ranger, STARsolo, kallisto, Parse or BD Rhapsody output; .h5, .h5ad or .loom; or a CSV or TSV table, "
        "either way round. Loose files, folders, archives and compressed files open. Several samples are pooled.");
    ui::heading("Tables, if you have any");
    ui::hint(
        "A CSV, TSV or .xlsx table with a row for each cell or for each sample: conditions, donors, labels or scores. "
        "Drop it with the counts, or later.");
}

void nameStudy(const Engine& engine) {
    model::Presentation presentation = engine.state().presentation;
    const auto name = ui::textSetting({"Study name", "For saved work and for the page that you share."},
                                      presentation.name, engine.state().input->name);
    if (!name || *name == presentation.name) return;
    presentation.name = *name;
    engine.present(presentation);
}

}  // namespace

void dataPanel(App& app) {
    if (askQuestion(app)) return;
    const std::optional<model::Input>& input = app.engine.state().input;
    if (!input) {
        savedWorkList(app);
        explainInputs();
        return lessonList(app);
    }

    const auto samples = std::ssize(input->design ? input->design->samples : std::vector<model::Input::Sample>(1));
    ui::headlineNumbers({{withCommas(input->cells), input->simulated ? "simulated cells" : "cells"},
                         {withCommas(input->genes), "genes"},
                         {withCommas(samples), samples == 1 ? "sample" : "samples"}});
    warnOfMemory(app);
    nameStudy(app.engine);
    chooseOrigin(app);
    chooseDesign(app);
    showAddedTables(app);
    showWhatWasRead(app);
    ui::gap(8);
    if (ui::button("Close this data")) {
        app.forgetView = true;
        app.engine.send(Command("cancel"));
        app.engine.send(Command("close"));
    }
}

}  // namespace cellproof::viewer
