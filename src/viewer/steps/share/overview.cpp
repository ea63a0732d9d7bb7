// What only a shared page has. It holds recorded answers in place of an engine.
#include "viewer/host.hpp"
#include "viewer/steps/share/share.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer {
namespace {

struct ReadersColouring {
    std::string lastShown;
};

void offerRecordedFiles(const Texts& files) {
    float room = 0;
    for (const std::string& file : files) {
        const float width = ui::buttonWidth(file) + 8;
        if (width <= room) {
            ui::sameLine();
        } else {
            room = ui::availableWidth();
        }
        room -= width;
        if (ui::button(file)) host::saveFile(file);
    }
}

}  // namespace

void overviewPanel(App& app) {
    const model::State& state = app.engine.state();
    if (!state.authorNotes.empty()) ui::finding("The author's notes", state.authorNotes);
    ui::paragraph(
        "This is a finished study, saved as one page. Type a gene above the map, or a list of genes under Plots. The "
        "clusters and their names stay as the author left them.");
    if (ui::button("Read it all as a report")) host::call("show_report");
    ui::heading("In this page");
    for (const std::string& line : state.shared->contents) ui::hint(line);
    ui::heading("Files");
    offerRecordedFiles(state.shared->files);
}

void refuseMissingColouring(App& app) {
    View& view = app.view;
    std::string& lastShown = view.of<ReadersColouring>().lastShown;
    if (view.colouring.empty()) lastShown.clear();
    if (view.colouring == lastShown) return;
    const Answer answer = app.engine.query(view.colouring);
    if (!answer.arrived) return;
    if (answer.values) {
        lastShown = view.colouring;
        view.problem.clear();
        return;
    }
    constexpr std::string_view genePrefix = "gene/";
    view.problem = view.colouring.starts_with(genePrefix)
                       ? "The gene “" + view.colouring.substr(genePrefix.size()) +
                             "” was left out of this page, which says nothing about its expression. Ask the author "
                             "for a page with all genes."
                       : "That colouring was left out of this page. Ask the author for result.h5ad.";
    view.colouring = lastShown;
}

}  // namespace cellproof::viewer
