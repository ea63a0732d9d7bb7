#include <algorithm>

#include "viewer/panels/conditions.hpp"
#include "viewer/panels/parts.hpp"

namespace cellproof::viewer {
namespace {

/// Edits a text setting by choosing among `options`. Returns whether it changed.
bool chooseConditionText(App& app, const std::string& field, ui::Texts options, const std::string& inferred = "") {
    const std::string pointer = "/conditions/" + field;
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

}  // namespace

void chooseConditionColumns(App& app) {
    const Json plan = app.engine.plan()["conditions"], result = app.engine.summary()["conditions"];
    const ui::Texts columns = app.engine.input()["columns"].texts("name");
    if (chooseConditionText(app, "column", columns)) {
        for (const char* level : {"/conditions/control", "/conditions/treated"}) {
            app.engine.send(setCommand(level).null("value"));
        }
    }
    if (!plan["column"].exists()) {
        return ui::note(
            "Choose the column that holds the treatment. If it is not listed, add a sample sheet in the Data step: a "
            "table with a row for each sample and columns such as condition and donor.");
    }
    const ui::Texts levels = app.engine.query("levels/" + plan["column"].text()).json.texts();
    for (const char* side : {"control", "treated"}) chooseConditionText(app, side, levels, result[side].text());
    chooseConditionText(app, "donor", columns);
    if (plan["donor"].exists()) return;
    ui::Texts replicates = columns;
    if (std::ranges::count(columns, "sample") == 0) replicates.insert(replicates.begin(), "sample");
    chooseConditionText(app, "replicate", replicates);
}

void explainUnreadConditions(App& app) {
    const Json plan = app.engine.plan()["conditions"];
    const std::string source = plan[plan["donor"].exists() ? "donor" : "replicate"].text();
    for (const std::string& column : {plan["column"].text(), source}) {
        const Answer levels = app.engine.query("levels/" + column);
        if (!levels.arrived) return;
        if (levels.json.exists()) continue;
        return ui::note("This input has no column “" + column + "”. Choose another, or add its sample sheet.",
                        ui::Tone::Warning);
    }
    ui::finding("This waits until the key is open",
                "The condition or the samples would give the sealed key away. Choose the columns now, so that they are "
                "frozen with the plan. The comparison runs when you open the key.");
    if (ui::button("Go to the key")) app.view.step = "Key";
}

}  // namespace cellproof::viewer
