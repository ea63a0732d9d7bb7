#include <algorithm>

#include "viewer/app.hpp"
#include "viewer/steps/compare/conditions.hpp"
#include "viewer/steps/data/design.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {

void chooseConditionColumns(App& app) {
    const Json plan = app.engine.plan()["conditions"], result = app.engine.summary()["conditions"];
    const ui::Texts columns = app.engine.input()["columns"].texts("name");
    chooseCondition(app);
    if (!plan["column"].exists()) {
        return ui::note(
            "Choose the column that holds the treatment. If it is not listed, add a sample sheet in the Data step: a "
            "table with a row for each sample and columns such as condition and donor.");
    }
    const ui::Texts levels = app.engine.query("levels/" + plan["column"].text()).json.texts();
    for (const std::string side : {"control", "treated"})
        chooseText(app, "/conditions/" + side, levels, result[side].text());
    chooseText(app, "/conditions/donor", columns);
    ui::Texts replicates = columns;
    if (std::ranges::count(columns, "sample") == 0) replicates.insert(replicates.begin(), "sample");
    if (!plan["donor"].exists()) chooseText(app, "/conditions/replicate", replicates);
    chooseText(app, "/conditions/covariate", columns);
}

void explainUnreadConditions(App& app) {
    const Json plan = app.engine.plan()["conditions"];
    const std::string source = plan[plan["donor"].exists() ? "donor" : "replicate"].text();
    for (const std::string& column : {plan["column"].text(), source, plan["covariate"].text()}) {
        if (column.empty()) continue;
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
