#include "viewer/steps/advanced/genes.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "viewer/app.hpp"
#include "viewer/host.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

void editSeedLists(App& app) {
    const std::string pointer = "/icim/seed_lists";
    const ui::Texts lists = app.engine.plan().at(pointer).texts();
    const std::string help = app.engine.query("settings").json[pointer]["help"].text();
    const int count = lists.size();
    for (int list = 0; list <= count; ++list) {
        const bool added = list == count;
        const std::string label = added ? "Add a list of seeds" : "Seed list " + std::to_string(list + 1);
        const auto text =
            ui::textSetting({label, added ? std::string_view(help) : "Empty it to remove it.", !app.engine.busy()},
                            added ? "" : lists[list], "Paste genes");
        if (!text || (added && text->empty())) continue;
        app.engine.send(text->empty()
                            ? removeCommand(pointer, list)
                            : setCommand(pointer + "/" + (added ? "-" : std::to_string(list))).text("value", *text));
    }
}

void sourceTab(App& app) {
    const std::string source = app.engine.plan()["genes"]["source"].text();
    const Json chosen = app.engine.summary()["selected_genes"];
    if (!chosen.exists()) {
        if (ui::button("Choose the genes now", !app.engine.busy()))
            app.engine.send(Command("run").text("stage", "genes"));
    } else if (textWithButton("Cells are compared on " + countOf(chosen.integer(), "gene") + ".", "Save the genes")) {
        host::saveFile("genes.txt");
    }
    planSetting(app, "/genes/source");
    if (source == "list") planSetting(app, "/genes/list");
    planSetting(app, "/genes/recipe");
    if (source == "variable") {
        planSetting(app, "/genes/count");
        planSetting(app, "/genes/min_cells");
    }
    if (source != "icim") return;
    ui::heading("ICIM");
    for (const auto& [pointer, rule] : app.engine.query("settings").json.members()) {
        if (pointer.starts_with("/icim/")) planSetting(app, pointer);
    }
    editSeedLists(app);
}

void excludedTab(App& app) {
    for (const auto& [pointer, rule] : app.engine.query("settings").json.members()) {
        if (!pointer.starts_with("/genes/exclude_")) continue;
        const bool before = app.engine.plan().at(pointer).flag();
        bool ticked = before;
        tickBox(rule["title"].text(), ticked);
        if (ticked != before) app.engine.send(setCommand(pointer).encoded("value", ticked ? "true" : "false"));
    }
    ui::gap();
    planSetting(app, "/genes/exclude");
}

void filterTab(App& app) {
    if (app.engine.stageDone("filter")) {
        const Json summary = app.engine.summary();
        ui::headlineNumbers({{withCommas(summary["cells"].integer()), "cells kept"},
                             {withCommas(summary["cells_set_aside"].integer()), "set aside"}});
    } else if (ui::button("Count the cells", !app.engine.busy())) {
        app.engine.send(Command("run").text("stage", "filter"));
    }
    for (const char* pointer : {"/filter/min_genes", "/filter/min_counts"}) {
        planSetting(app, pointer);
        const int removed = app.engine.summary()["removed_by"][pointer].integer();
        if (removed > 0) ui::note("Removes " + countOf(removed, "cell") + ".");
    }
    editGates(app, "/filter/gates");
}

void chooseValues(App& app, const std::string& column) {
    const std::string pointer = "/genes/learn/values";
    const ui::Texts values = app.engine.plan().at(pointer).texts();
    ui::Texts options = app.engine.query("levels/" + column).json.texts();
    for (int value = 0; value < std::ssize(values); ++value) {
        const ui::IdScope scope(value);
        if (textWithButton(values[value], "Remove")) app.engine.send(removeCommand(pointer, value));
        std::erase(options, values[value]);
    }
    options.insert(options.begin(), "Choose a value…");
    const int chosen = ui::choice({"Add a value", "", !app.engine.busy()}, options, 0).value_or(0);
    if (chosen > 0) app.engine.send(setCommand(pointer + "/-").text("value", options[chosen]));
}

void chooseColumn(App& app) {
    const Json current = app.engine.plan().at("/genes/learn/column");
    ui::Texts columns = app.engine.input()["columns"].texts("name");
    for (const std::string& key : app.engine.plan()["keys"].texts("column")) std::erase(columns, key);
    if (current.exists() && std::ranges::count(columns, current.text()) == 0) columns.push_back(current.text());
    if (columns.empty()) return;
    columns.insert(columns.begin(), "None");
    const ui::Setting setting{"By column", "Only cells with certain values. A key cannot be used.", !app.engine.busy()};
    if (const auto chosen = ui::choice(setting, columns, placeOf(columns, current.text()))) {
        Record command = setCommand("/genes/learn/column");
        app.engine.send(*chosen == 0 ? command.null("value") : command.text("value", columns[*chosen]));
        app.engine.send(setCommand("/genes/learn/values").encoded("value", "[]"));
    }
    if (current.exists()) chooseValues(app, current.text());
}

void learningTab(App& app) {
    if (app.engine.plan()["genes"]["source"].text() == "list") {
        return ui::note("Your own list is used as it is. Only ICIM and variable genes are learnt from cells.");
    }
    ui::paragraph("Choose the genes on some cells, and use them for all.");
    planSetting(app, "/genes/learn/cells");
    chooseColumn(app);
    editGates(app, "/genes/learn/gates");
}

}  // namespace

void genesPanel(App& app) {
    int& tab = app.view.of<GenesView>().tab;
    tab = ui::tabs({"Source", "Omit", "Cell filter", "Learn on", "Splits"}, tab).value_or(tab);
    std::array{sourceTab, excludedTab, filterTab, learningTab, genesSplitsTab}[tab](app);
    showNotes(app.engine.summary()["notes"], ui::Tone::Warning);
}

}  // namespace cellproof::viewer
