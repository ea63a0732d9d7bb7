#include <array>

#include "base/text.hpp"
#include "viewer/app.hpp"
#include "viewer/host.hpp"
#include "viewer/lessons/lesson.hpp"
#include "viewer/steps/data/data.hpp"
#include "viewer/steps/data/design.hpp"
#include "viewer/steps/data/preview.hpp"
#include "viewer/steps/data/saved_work.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer {
namespace {

void explainInputs() {
    ui::paragraph("Nothing is open yet. Drop your files on the page, or try the simulated sample.");
    ui::heading("Counts");
    ui::hint(
        "Cell Ranger, STARsolo, kallisto, Parse or BD Rhapsody output; .h5, .h5ad or .loom; or a CSV or TSV table, "
        "either way round. Loose files, folders, archives and compressed files open. Several samples are pooled.");
    ui::heading("Labels, if you have them");
    ui::hint(
        "A CSV or TSV table with a row for each barcode, or simply the names of the samples. They become the key: it "
        "stays sealed while the cells are grouped, and is opened only to score the groups.");
    ui::heading("A sample sheet, if you have one");
    ui::hint("A CSV or TSV table with a row for each sample, and columns such as condition, donor or batch.");
}

void chooseKeyColumn(App& app) {
    const std::vector<Json> columns = app.engine.input()["columns"].items();
    const std::string current = app.engine.plan()["keys"][0]["column"].text();
    ui::Texts options{"None"};
    int selected = 0;
    for (const Json& column : columns) {
        if (column["name"].text() == current) selected = options.size();
        options.push_back(column["name"].text() + " (" + countOf(column["levels"].integer(), "label") + ")");
    }
    const ui::Setting setting{"Key column", "Known labels, sealed until the end and used only for scoring.",
                              !app.engine.busy()};
    if (const auto chosen = ui::choice(setting, options, selected)) {
        app.engine.send(*chosen == 0 ? Command("use_key").null("column")
                                     : Command("use_key").text("column", columns[*chosen - 1]["name"].text()));
    }
}

void showSamples(const Json& input) {
    const Json samples = input["samples"], divided = input["design"]["samples"];
    ui::heading("Samples");
    if (divided.texts("name") != samples.texts("name")) {
        ui::table({{"Name"}, {"Cells", Align::Right}}, divided.size(), [&](int row, int column) {
            return column == 0 ? divided[row]["name"].text() : withCommas(divided[row]["cells"].integer());
        });
        ui::heading("Files");
    }
    ui::table({{"Name"}, {"Format"}, {"Cells", Align::Right}, {"Genes", Align::Right}}, samples.size(),
              [&](int row, int column) {
                  const Json value = samples[row][std::array{"name", "format", "cells", "genes"}[column]];
                  return column < 2 ? value.text() : withCommas(value.integer());
              });
}

void showColumns(const Json& columns) {
    if (columns.size() == 0) return;
    ui::heading("Columns");
    ui::table({{"Name"}, {"Could be"}, {"Values", Align::Right}, {"Cells matched", Align::Right}}, columns.size(),
              [&](int row, int column) -> std::string {
                  if (column == 0) return columns[row]["name"].text();
                  if (column == 1) return columns[row]["batch"].flag() ? "key or batch" : "key";
                  return withCommas(columns[row][column == 2 ? "levels" : "labelled"].integer());
              });
}

}  // namespace

void dataPanel(App& app) {
    const Json input = app.engine.input();
    if (askQuestion(app)) return;
    if (!input.exists()) {
        savedWorkList(app);
        explainInputs();
        return lessonList(app);
    }

    const int samples = input["design"]["samples"].size();
    ui::headlineNumbers(
        {{withCommas(input["cells"].integer()), input["simulated"].flag() ? "simulated cells" : "cells"},
         {withCommas(input["genes"].integer()), "genes"},
         {withCommas(samples), samples == 1 ? "sample" : "samples"}});
    showMemory(app);
    chooseKeyColumn(app);
    if (ui::button("Add a label table", !app.engine.busy())) host::pick("labels");
    if (ui::availableWidth() > ui::buttonWidth("Add a label table") + ui::buttonWidth("Add a sample sheet") + 8)
        ui::sameLine();
    // The engine tells a sheet from a label table by what it names.
    if (ui::button("Add a sample sheet", !app.engine.busy())) host::pick("labels");
    if (ui::availableWidth() > ui::buttonWidth("Add a label table") + ui::buttonWidth("Add a sample sheet") +
                                   ui::buttonWidth("Close this data") + 16)
        ui::sameLine();
    if (ui::button("Close this data", !app.engine.busy())) {
        app.forgetView = true;
        app.engine.send(Command("close"));
    }
    showNotes(input["notes"], ui::Tone::Plain);
    chooseDesign(app);
    showGuesses(app);
    showSamples(input);
    showColumns(input["columns"]);
    showFindings(app, "cells");
}

}  // namespace cellproof::viewer
