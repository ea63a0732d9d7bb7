#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "viewer/app.hpp"
#include "viewer/host.hpp"
#include "viewer/steps/advanced/plan.hpp"
#include "viewer/widgets/parts.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer {
namespace {

void choosePlan(const Engine& engine) {
    ui::Texts names;
    for (const auto& plan : engine.state().plans) names.push_back(plan.name);
    const int builtIn = names.size();
    const std::string current = engine.plan()["name"].text();
    if (std::ranges::find(names, current) == names.end()) names.push_back(current);
    const std::string description = engine.plan()["description"].text();
    const auto chosen = ui::choice({"Start from", description, !engine.busy()}, names, placeOf(names, current));
    if (chosen && *chosen < builtIn) engine.send(Command("choose_plan").text("name", names[*chosen]));
}

void chooseCells(App& app) {
    constexpr int usualSample = 5000;
    const int cells = app.engine.input()["cells"].integer();
    const bool sampled = app.engine.plan()["cells"].exists();
    const ui::Setting setting{"Use", "A sample runs faster, but may miss rare cell types.", !app.engine.busy()};
    if (const auto chosen = ui::choice(setting, {"All " + countOf(cells, "cell"), "A random sample"}, sampled)) {
        Record command = setCommand("/cells");
        app.engine.send(*chosen == 0 ? command.null("value")
                                     : command.number("value", std::clamp(cells / 2, 3, usualSample)));
    }
    if (sampled) planSetting(app, "/cells");
}

void showEssentials(App& app) {
    choosePlan(app.engine);
    chooseCells(app);
    planSetting(app, "/told_k");
    planSetting(app, "/seed");
    if (ui::button("Save the plan")) host::saveFile("plan.json");
    ui::sameLine();
    if (ui::button("Load a plan", !app.engine.busy())) {
        host::pickText([&app](const std::string& name, const std::string& text) {
            app.engine.send(Command("choose_plan").text("name", name).text("text", text));
        });
    }
}

void showAllSettings(App& app) {
    for (const auto& [pointer, rule] : app.engine.query("settings").json.members()) planSetting(app, pointer);
}

}  // namespace

void planPanel(App& app) {
    if (app.engine.keyOpen()) {
        ui::note("The key is open. Any change from here on marks the results as exploratory.", ui::Tone::Warning);
    } else {
        ui::paragraph("Make every choice before you see the labels.");
    }
    int& tab = app.view.of<PlanView>().tab;
    tab = ui::tabs({"Essentials", "Keys", "Predictions", "All settings"}, tab).value_or(tab);
    std::array{showEssentials, planKeysTab, planPredictionsTab, showAllSettings}[tab](app);
    showNotes(app.engine.summary()["notes"], ui::Tone::Warning);
    if (app.engine.state().threads == 1) {
        const std::string cause = host::isolated() ? "this browser gives it no more"
                                                   : "its host does not allow more (no cross-origin isolation)";
        ui::note("This page runs on one thread, because " + cause + ". The results are the same, but take longer.");
    }
}

}  // namespace cellproof::viewer
