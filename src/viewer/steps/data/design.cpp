#include "viewer/steps/data/design.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

ui::Texts namesOfInputColumns(const Engine& engine) {
    ui::Texts names;
    for (const model::Input::Column& column : engine.state().input->columns) names.push_back(column.name);
    return names;
}

/// "lymph_node" gives "Lymph node".
std::string originInWords(std::string name) {
    std::ranges::replace(name, '_', ' ');
    if (!name.empty()) name[0] = static_cast<char>(std::toupper(name[0]));
    return name;
}

/// The setting's first choice leaves it to the atlas, whose `guess` is empty if it has none.
void chooseOrGuess(App& app, const std::string& pointer, std::string_view explanation, const std::string& guess) {
    const model::SettingRule* rule = app.engine.ruleOf(pointer);
    if (rule == nullptr) return;
    const int selected = placeOf(rule->choices, fromJson<std::string>(app.engine.setting(pointer)));
    ui::Texts options;
    for (const std::string& choice : rule->choices) options.push_back(originInWords(choice));
    options[0] = selected == 0 && !guess.empty() ? originInWords(guess) + " (guessed)" : "From the data";
    const auto chosen = ui::choice({rule->title, explanation, !app.engine.surveying()}, options, selected);
    if (chosen && *chosen != selected) app.engine.sendAndRun(setCommand(pointer).text("value", rule->choices[*chosen]));
}

}  // namespace

bool chooseText(App& app, const std::string& pointer, ui::Texts options, const std::string& inferred) {
    const model::SettingRule* rule = app.engine.ruleOf(pointer);
    if (rule == nullptr) return false;
    const auto value = fromJson<std::optional<std::string>>(app.engine.setting(pointer));
    if (value && std::ranges::count(options, *value) == 0) options.push_back(*value);
    const int named = options.size(), selected = value ? placeOf(options, *value) : named;
    if (rule->empty) options.push_back(value || inferred.empty() ? *rule->empty : inferred + " (assumed)");
    const auto chosen = ui::choice({rule->title, rule->help, !app.engine.surveying()}, options, selected);
    if (!chosen || *chosen == selected) return false;
    app.engine.sendAndRun(*chosen < named ? setCommand(pointer).text("value", options[*chosen])
                                          : setCommand(pointer).null("value"));
    return true;
}

void chooseCondition(App& app) {
    if (!chooseText(app, "/conditions/column", namesOfInputColumns(app.engine))) return;
    for (const char* level : {"/conditions/control", "/conditions/treated"})
        app.engine.sendAndRun(setCommand(level).null("value"));
}

void chooseDesign(App& app) {
    const auto& design = app.engine.state().input->design;
    const ui::Texts columns = namesOfInputColumns(app.engine);
    if (!design || columns.empty()) return;
    ui::heading("Design of the experiment");
    if (!design->sampleColumns.empty()) chooseText(app, "/design/sample", design->sampleColumns);
    chooseText(app, "/conditions/donor", columns);
    chooseCondition(app);
}

void chooseOrigin(App& app) {
    const model::Origin origin = app.engine.state().summary.origin.value_or(model::Origin());
    chooseOrGuess(app, "/names/species", "Guessed from the genes' names.", origin.species);
    chooseOrGuess(app, "/names/tissue", "Guessed from the cells. Its own cell types are preferred as names.",
                  listOf(origin.tissues));
}

}  // namespace cellproof::viewer
