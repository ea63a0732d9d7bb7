#include "viewer/steps/data/design.hpp"

#include <algorithm>

#include "viewer/app.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {

bool chooseText(App& app, const std::string& pointer, ui::Texts options, const std::string& inferred) {
    const Json rule = app.engine.query("settings").json[pointer], value = app.engine.plan().at(pointer);
    if (value.exists() && std::ranges::count(options, value.text()) == 0) options.push_back(value.text());
    const int named = options.size(), selected = value.exists() ? placeOf(options, value.text()) : named;
    if (rule["empty"].exists()) {
        options.push_back(value.exists() || inferred.empty() ? rule["empty"].text() : inferred + " (assumed)");
    }
    const std::string title = rule["title"].text(), help = rule["help"].text();
    const auto chosen = ui::choice({title, help}, options, selected);
    if (!chosen || *chosen == selected) return false;
    app.engine.send(*chosen < named ? setCommand(pointer).text("value", options[*chosen])
                                    : setCommand(pointer).null("value"));
    return true;
}

void chooseCondition(App& app) {
    if (!chooseText(app, "/conditions/column", app.engine.input()["columns"].texts("name"))) return;
    for (const char* level : {"/conditions/control", "/conditions/treated"})
        app.engine.send(setCommand(level).null("value"));
}

void chooseDesign(App& app) {
    const ui::Texts columns = app.engine.input()["design"]["sample_columns"].texts();
    if (columns.empty()) return;
    ui::heading("Design of the experiment");
    chooseText(app, "/design/sample", columns);
    chooseText(app, "/conditions/donor", app.engine.input()["columns"].texts("name"));
    chooseCondition(app);
}

}  // namespace cellproof::viewer
