#include "viewer/steps/share/share.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "viewer/app.hpp"
#include "viewer/host.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

/// The columns that the analysis did not use and the author has ticked. A tick may be left from other data.
ui::Texts pickedColumns(App& app) {
    ui::Texts columns = app.engine.query("share/columns").json.texts();
    std::erase_if(columns, [&](const std::string& name) { return !app.view.of<ShareView>().columns.contains(name); });
    return columns;
}

void chooseColumns(App& app) {
    std::set<std::string>& picked = app.view.of<ShareView>().columns;
    ui::Texts others = app.engine.query("share/columns").json.texts();
    for (const std::string& name : pickedColumns(app)) {
        bool ticked = true;
        tickBox("Column “" + name + "”", ticked);
        if (!ticked) picked.erase(name);
        std::erase(others, name);
    }
    if (others.empty()) return;
    ui::gap(6);
    others.insert(others.begin(), "Add a column that the analysis did not use");
    if (const auto chosen = ui::dropdown("Add a column", others, 0); chosen > 0) picked.insert(others[*chosen]);
}

void chooseContents(App& app) {
    ShareView& view = app.view.of<ShareView>();
    const bool sealed = app.engine.state().key == "sealed";
    tickBox("All genes, not only markers and variable genes", view.allGenes);
    tickBox("Annotations and sample names", view.annotations);
    if (app.engine.keyOpen()) tickBox("Labels and scores", view.labels);
    if (sealed) {
        tickBox("Make an exercise: the reader can open the key", view.exercise);
    } else {
        tickBox("Barcodes", view.barcodes);
    }
    if (view.annotations) chooseColumns(app);
    ui::gap(6);
    const std::string notes = app.engine.state().authorNotes;
    if (const auto typed = ui::textField("Notes for the reader", notes, "Notes for the reader")) {
        app.engine.send(Command("set_notes").text("text", *typed));
    }
}

Record pageRequest(App& app) {
    const ShareView& view = app.view.of<ShareView>();
    Record request;
    for (const auto& [field, chosen] : {std::pair{"all_genes", view.allGenes},
                                        {"barcodes", view.barcodes},
                                        {"annotations", view.annotations},
                                        {"labels", view.labels},
                                        {"exercise", view.exercise}}) {
        request.encoded(field, chosen ? "true" : "false");
    }
    return request.texts("columns", pickedColumns(app))
        .text("map", app.view.map)
        .text("colouring", app.view.colouring)
        .number("revision", app.engine.state().revision);
}

void offerPage(App& app) {
    const Record request = pageRequest(app);
    std::string& requested = app.view.of<ShareView>().requested;
    if (!app.engine.busy() && std::exchange(requested, request.json()) != request.json()) {
        host::call("prepare_page", Record().text("options", requested));
    }
    const Json page = app.page["share"];
    const bool current = page["options"].text() == request.json();
    if (current && page["problem"].exists()) return ui::note(page["problem"].text(), ui::Tone::Warning);
    if (ui::primaryButton("Save the page", true,
                          current ? " (" + decimal(page["bytes"].number() / 1e6, 1) + " MB)" : ""))
        host::call("save_page", Record().text("options", request.json()));
    // The room is taken before the text is known, so that the buttons below do not move under the pointer.
    const std::string contents = current ? page["contents"].text() : "Measuring the page…";
    const float width = ui::availableWidth();
    const Box box = ui::reserve(0, std::max(72.f, ui::wrappedHeight(contents, ui::Font::Small, width)));
    ui::drawWrapped({box.left, box.top}, width, contents, ui::Font::Small, ui::theme().muted);
}

}  // namespace

void sharePanel(App& app) {
    ui::heading("One page to send");
    ui::hint("An HTML file that opens in a browser with no network, on the map and colouring that you see now.");
    chooseContents(app);
    offerPage(app);
    ui::heading("Files");
    exportPanel(app);
}

}  // namespace cellproof::viewer
