#include <algorithm>

#include "viewer/steps/compare/compare.hpp"
#include "viewer/steps/data/design.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

struct ComparedColumns {
    static constexpr auto place = "/conditions";
    std::optional<std::string> column, donor, covariate;
    std::string replicate;
};

/// Says why the plan's comparison cannot start: a column is missing or sealed.
void explainUnreadColumns(App& app, const ComparedColumns& plan) {
    for (const std::string& column :
         {plan.column.value_or(""), plan.donor.value_or(plan.replicate), plan.covariate.value_or("")}) {
        if (column.empty() || app.engine.ask<Texts>("levels/" + column) != nullptr) continue;
        if (!app.engine.query("levels/" + column).arrived) return;
        return ui::note("This input has no column “" + column + "”. Choose another, or add its sample sheet.",
                        ui::Tone::Warning);
    }
    ui::finding("This waits until the key is open",
                "The condition or the samples would give the sealed key away. Choose the columns now, so that they are "
                "frozen with the plan. The comparison runs when you open the key.");
    if (ui::button("Go to the blind test")) app.view.go("Blind test");
}

}  // namespace

void chooseConditionColumns(App& app) {
    const model::State& state = app.engine.state();
    if (!state.input) return;
    const auto& plan = app.engine.planned<ComparedColumns>();
    Texts columns;
    for (const model::Input::Column& column : state.input->columns) columns.push_back(column.name);
    chooseCondition(app);
    if (!plan.column) {
        return ui::note(
            "Choose the column that holds the treatment. If it is not listed, add a table under Data, with a row for "
            "each sample and columns such as condition and donor.");
    }
    const auto* levels = app.engine.ask<Texts>("levels/" + *plan.column);
    const auto comparisons = model::comparisonsOf(state.summary);
    const std::string control = comparisons.empty() ? "" : std::string(comparisons.front().control);
    const std::string treated = comparisons.size() == 1 ? std::string(comparisons.front().treated) : "";
    chooseText(app, "/conditions/control", levels != nullptr ? *levels : Texts(), control);
    chooseText(app, "/conditions/treated", levels != nullptr ? *levels : Texts(), treated);
    chooseText(app, "/conditions/donor", columns);
    Texts replicates = columns;
    if (std::ranges::count(columns, "sample") == 0) replicates.insert(replicates.begin(), "sample");
    if (!plan.donor) chooseText(app, "/conditions/replicate", replicates);
    chooseText(app, "/conditions/covariate", columns);
    if (std::ranges::count(state.stages, "conditions", &model::State::Stage::name) == 0)
        explainUnreadColumns(app, plan);
}

}  // namespace cellproof::viewer
