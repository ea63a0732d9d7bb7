#include "base/text.hpp"
#include "viewer/host.hpp"
#include "viewer/steps/advanced/advanced.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

struct PlannedLearning {
    static constexpr auto place = "/genes/learn";
    std::optional<std::string> column;
    Texts values;
};

struct PlannedKeyColumns {
    struct Key {
        std::string column;
    };
    static constexpr auto place = "";
    std::vector<Key> keys;
};

void editSeedLists(App& app) {
    const std::string pointer = "/icim/seed_lists";
    const model::SettingRule* rule = app.engine.ruleOf(pointer);
    if (rule == nullptr) return;
    const Texts lists = fromJson<Texts>(app.engine.setting(pointer));
    const bool idle = !app.engine.busy();
    for (int list = 0; list < std::ssize(lists); ++list) {
        const std::string label = "Seed list " + std::to_string(list + 1);
        if (const auto text = ui::textSetting({label, "Empty it to remove it.", idle}, lists[list], "")) {
            app.engine.send(text->empty() ? removeCommand(pointer, list)
                                          : setCommand(pointer + "/" + std::to_string(list)).text("value", *text));
        }
    }
    const auto added = ui::textSetting({"Add a list of seeds", rule->help, idle}, "", "Paste genes");
    if (added && !added->empty()) app.engine.send(setCommand(pointer + "/-").text("value", *added));
}

void editGeneSource(App& app) {
    const std::string& source = app.engine.planned<PlannedGeneSource>().source;
    if (const auto& chosen = app.engine.state().summary.selectedGenes; !chosen) {
        if (ui::button("Choose the genes now", !app.engine.busy()))
            app.engine.send(Command("run").text("stage", "genes"));
    } else if (textWithButton("Cells are compared on " + countOf(*chosen, "gene") + ".", "Save the genes")) {
        host::saveFile("genes.txt");
    }
    planSetting(app, "/genes/source");
    if (source == "list") planSetting(app, "/genes/list");
    planSetting(app, "/genes/recipe");
    if (source == "variable") {
        planSetting(app, "/genes/count");
        planSetting(app, "/genes/min_cells");
    }
}

void editIcimSettings(App& app) {
    ui::heading("ICIM");
    for (const auto& [pointer, rule] : settingRules(app.engine)) {
        if (pointer.starts_with("/icim/")) planSetting(app, pointer);
    }
    editSeedLists(app);
}

void chooseLearningValues(App& app, const PlannedLearning& learning) {
    const std::string pointer = "/genes/learn/values";
    const Texts* levels = app.engine.ask<Texts>("levels/" + *learning.column);
    Texts options = levels ? *levels : Texts();
    for (int value = 0; value < std::ssize(learning.values); ++value) {
        const ui::IdScope scope(value);
        if (textWithButton(learning.values[value], "Remove")) app.engine.send(removeCommand(pointer, value));
        std::erase(options, learning.values[value]);
    }
    options.insert(options.begin(), "Choose a value…");
    const int chosen = ui::choice({"Add a value", "", !app.engine.busy()}, options, 0).value_or(0);
    if (chosen > 0) app.engine.send(setCommand(pointer + "/-").text("value", options[chosen]));
}

void chooseLearningColumn(App& app) {
    const PlannedLearning& learning = app.engine.planned<PlannedLearning>();
    Texts columns;
    for (const model::Input::Column& column : app.engine.state().input->columns) columns.push_back(column.name);
    for (const auto& key : app.engine.planned<PlannedKeyColumns>().keys) std::erase(columns, key.column);
    if (learning.column && std::ranges::count(columns, *learning.column) == 0) columns.push_back(*learning.column);
    if (columns.empty()) return;
    columns.insert(columns.begin(), "None");
    const ui::Setting setting{"By column", "Only cells with certain values. A key cannot be used.", !app.engine.busy()};
    if (const auto chosen = ui::choice(setting, columns, placeOf(columns, learning.column.value_or("")))) {
        Record command = setCommand("/genes/learn/column");
        app.engine.send(*chosen == 0 ? command.null("value") : command.text("value", columns[*chosen]));
        app.engine.send(setCommand("/genes/learn/values").encoded("value", "[]"));
    }
    if (learning.column) chooseLearningValues(app, learning);
}

void editLearningCells(App& app) {
    ui::heading("Choose the genes on some cells, and use them for all");
    planSetting(app, "/genes/learn/cells");
    chooseLearningColumn(app);
    editGates(app, "/genes/learn/gates");
}

}  // namespace

void genesPanel(App& app) {
    editGeneSource(app);
    const std::string& source = app.engine.planned<PlannedGeneSource>().source;
    if (source != "list") editLearningCells(app);
    if (source == "icim") editIcimSettings(app);
}

}  // namespace cellproof::viewer
