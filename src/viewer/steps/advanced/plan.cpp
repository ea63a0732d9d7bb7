#include "base/text.hpp"
#include "viewer/host.hpp"
#include "viewer/steps/advanced/advanced.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

struct PlanEssentials {
    static constexpr auto place = "";
    std::string name, description;
    std::optional<int> cells;
};

struct AllSettingsView {
    std::string search;
};

void chooseBuiltInPlan(const Engine& engine) {
    const PlanEssentials& current = engine.planned<PlanEssentials>();
    Texts names;
    for (const auto& plan : engine.state().plans) names.push_back(plan.name);
    const int builtIn = names.size();
    if (std::ranges::count(names, current.name) == 0) names.push_back(current.name);
    const auto chosen =
        ui::choice({"Start from", current.description, !engine.busy()}, names, placeOf(names, current.name));
    if (chosen && *chosen < builtIn) engine.send(Command("choose_plan").text("name", names[*chosen]));
}

void chooseAllCellsOrSample(App& app) {
    constexpr int usualSample = 5000;
    const int cells = app.engine.state().input->cells;
    const bool sampled = app.engine.planned<PlanEssentials>().cells.has_value();
    const ui::Setting setting{"Use", "A sample runs faster, but may miss rare cell types.", !app.engine.busy()};
    if (const auto chosen = ui::choice(setting, {"All " + countOf(cells, "cell"), "A random sample"}, sampled)) {
        Record command = setCommand("/cells");
        app.engine.send(*chosen == 0 ? command.null("value")
                                     : command.number("value", std::clamp(cells / 2, 3, usualSample)));
    }
    if (sampled) planSetting(app, "/cells");
}

}  // namespace

const Named<model::SettingRule>& settingRules(Engine& engine) {
    static const Named<model::SettingRule> none;
    const auto* rules = engine.ask<Named<model::SettingRule>>("settings");
    return rules ? *rules : none;
}

void showStudyNotes(const Engine& engine) {
    for (const std::string& note : engine.state().summary.notes) ui::note(note, ui::Tone::Warning);
}

void planPanel(App& app) {
    if (app.engine.keyOpen())
        ui::note("The key is open. Any change from here on marks the results as exploratory.", ui::Tone::Warning);
    chooseBuiltInPlan(app.engine);
    chooseAllCellsOrSample(app);
    planSetting(app, "/told_k");
    planSetting(app, "/seed");
    if (ui::button("Save the plan")) host::saveFile("plan.json");
    ui::sameLine();
    if (ui::button("Load a plan", !app.engine.busy())) {
        host::pickText([&app](const std::string& name, const std::string& text) {
            app.engine.send(Command("choose_plan").text("name", name).text("text", text));
        });
    }
    showStudyNotes(app.engine);
    if (app.engine.state().threads == 1) {
        const std::string cause = host::isolated() ? "this browser gives it no more"
                                                   : "its host does not allow more (no cross-origin isolation)";
        ui::note("This page runs on one thread, because " + cause + ". The results are the same, but take longer.");
    }
}

void allSettingsPanel(App& app) {
    std::string& search = app.view.of<AllSettingsView>().search;
    search = ui::textField("Find a setting", search, "Find a setting, such as UMAP or starts").value_or(search);
    const std::string wanted = lowerCase(search);
    bool found = wanted.empty();
    for (const auto& [pointer, rule] : settingRules(app.engine)) {
        if (rule.type == "list" || rule.type == "mapping") continue;
        if (lowerCase(pointer + " " + rule.title + " " + rule.help).find(wanted) == std::string::npos) continue;
        planSetting(app, pointer);
        found = true;
    }
    if (!found) ui::note("No setting mentions “" + search + "”. Empty the field to see them all.");
}

}  // namespace cellproof::viewer
