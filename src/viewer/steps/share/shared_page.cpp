// The steps that differ inside a shared page, which has recorded answers in place of an engine.
#include <algorithm>

#include "base/text.hpp"
#include "viewer/app.hpp"
#include "viewer/host.hpp"
#include "viewer/steps/share/share.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer {

void overviewPanel(App& app) {
    const model::Shared& shared = *app.engine.state().shared;
    if (const std::string notes = app.engine.state().authorNotes; !notes.empty()) {
        ui::finding("The author's notes", notes);
    }
    ui::paragraph("This is a finished study, saved as one page. You can explore it, but not change it.");
    ui::heading("In this page");
    for (const std::string& line : shared.contents) ui::hint(line);
    ui::heading("Files");
    float room = 0;
    for (const std::string& file : shared.files) {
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

void refuseMissingColouring(App& app) {
    View& view = app.view;
    if (view.colouring.empty() || view.colouring == view.of<ShareView>().lastColouring) return;
    const Answer answer = app.engine.query(view.colouring);
    if (!answer.arrived) return;
    if (answer.values) {
        view.of<ShareView>().lastColouring = view.colouring;
        view.problem.clear();
        return;
    }
    constexpr std::string_view genePrefix = "gene/";
    view.problem = view.colouring.starts_with(genePrefix)
                       ? "The gene “" + view.colouring.substr(genePrefix.size()) +
                             "” was left out of this page, which says nothing about its expression. Ask the author "
                             "for a page with all genes."
                       : "That colouring was left out of this page. Ask the author for result.h5ad.";
    view.colouring = view.of<ShareView>().lastColouring;
}

}  // namespace cellproof::viewer
