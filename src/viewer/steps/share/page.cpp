// The author's choices for a shared page.
#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "viewer/host.hpp"
#include "viewer/shell/steps.hpp"
#include "viewer/steps/share/share.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

/// Measuring takes the engine seconds, and other slow answers would have to wait for it.
constexpr int mostCellsMeasuredUnasked = 15'000;

/// `ShareOptions` of web/recording/document.ts.
struct PageRequest {
    bool allGenes = false, barcodes = false, annotations = true, labels = true, exercise = false;
    Texts columns;
    model::Shared::View view;
    int edition = 0;
};

/// What web/page/sharing.ts made of a request.
struct MadePage {
    static constexpr auto topic = "share";
    std::string options, problem;
    double bytes = 0;
    Texts contents;
    bool whole = true;
};

struct PageChoices {
    PageRequest request;
    std::map<std::string, bool> columns;  // Those that the author has ticked or unticked.
    bool unfolded = false;
    std::string requested;
};

/// A column that the analysis did not use goes in if it is ticked. One on the author's map or plots starts ticked.
bool columnGoesIn(const App& app, const std::string& column) {
    const auto& decided = app.view.of<PageChoices>().columns;
    if (decided.contains(column)) return decided.at(column);
    const model::Presentation& shown = app.engine.state().presentation;
    const Texts queries{app.view.colouring, shown.splitBy, shown.composedBy, shown.groupedBy, shown.violinsOf};
    return std::ranges::any_of(
        queries, [&](const auto& query) { return query == "column/" + column || query == "number/" + column; });
}

void choosePageContents(App& app, const Texts& columns) {
    PageChoices& choices = app.view.of<PageChoices>();
    PageRequest& request = choices.request;
    if (app.engine.keyOpen()) tickBox("Labels and scores", request.labels);
    if (app.engine.state().key == "sealed")
        tickBox("Make an exercise: the reader can open the key", request.exercise);
    else
        tickBox("Barcodes", request.barcodes);
    tickBox("Annotations and sample names", request.annotations);
    for (const std::string& column : request.annotations ? columns : Texts()) {
        const bool before = columnGoesIn(app, column);
        bool ticked = before;
        tickBox("Column “" + column + "”", ticked);
        if (ticked != before) choices.columns[column] = ticked;
    }
    if (request.allGenes || !app.published<MadePage>().whole) tickBox("All genes, even past 20 MB", request.allGenes);
    ui::gap(6);
}

std::string requestedPage(App& app, const Texts& columns) {
    PageRequest& request = app.view.of<PageChoices>().request;
    request.columns = columns;
    std::erase_if(request.columns, [&](const std::string& column) { return !columnGoesIn(app, column); });
    request.view.map = app.view.map;
    request.view.colouring = app.view.colouring;
    request.edition = app.engine.state().edition;
    return jsonText(toJson(request));
}

/// The room is taken before the text is known, so that the buttons below do not move under the pointer.
void describePage(const std::string& text) {
    const float width = ui::availableWidth();
    const Box box = ui::reserve(0, std::max(54.f, ui::wrappedHeight(text, ui::Font::Small, width)));
    ui::drawWrapped({box.left, box.top}, width, text, ui::Font::Small, ui::theme().muted);
}

}  // namespace

void rememberAuthorsPlace(App& app) {
    if (!app.engine.state().input) return;
    const Place place = placeShown(app);
    if (place.step.name == "Share") return;
    model::Shared::View& view = app.view.of<PageChoices>().request.view;
    view.step = place.tab.shared ? place.step.name : "";
    view.tab = place.tab.shared ? place.tab.name : "";
}

void offerSharedPage(App& app) {
    const auto* columns = app.engine.ask<Texts>("share/columns");
    if (columns == nullptr) return;
    PageChoices& choices = app.view.of<PageChoices>();
    const std::string request = requestedPage(app, *columns);
    const bool measures = choices.unfolded || app.engine.state().summary.cells <= mostCellsMeasuredUnasked;
    const auto measure = [&] {
        if (std::exchange(choices.requested, request) != request)
            host::call("prepare_page", Record().text("options", request));
    };
    if (measures && !app.engine.busy()) measure();
    const MadePage& page = app.published<MadePage>();
    const bool measured = page.options == request && page.problem.empty();

    ui::heading("A page for a colleague");
    ui::hint("One file for any browser, with no network. It opens on the step that you came from.");
    if (const auto notes =
            ui::textField("Notes for the reader", app.engine.state().authorNotes, "Notes for the reader"))
        app.engine.send(Command("set_notes").text("text", *notes));
    if (ui::primaryButton("Save the page", true, measured ? " (" + decimal(page.bytes / 1e6, 1) + " MB)" : "")) {
        host::call("save_page", Record().text("options", request));
        measure();
    }
    if (foldedLine("Choose what goes in", choices.unfolded)) choices.unfolded = !choices.unfolded;
    if (choices.unfolded) choosePageContents(app, *columns);
    if (page.options == request && !measured) return ui::note(page.problem, ui::Tone::Warning);
    std::string contents;
    for (const std::string& sentence : page.contents) contents += sentence + " ";
    describePage(measured   ? contents
                 : measures ? "Measuring the page…"
                            : "To see its size and contents before you save it, choose what goes in.");
}

}  // namespace cellproof::viewer
