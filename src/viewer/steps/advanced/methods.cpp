#include "viewer/steps/advanced/methods.hpp"

#include <cmath>

#include "figure/agreement_grid.hpp"
#include "viewer/steps/advanced/advanced.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

struct PlannedMethods {
    static constexpr auto place = "/methods";
    bool run = false;
};

void changeMethodAndRun(const Engine& engine, Record change) {
    engine.send(change.encoded("run", "true"));
}

std::string methodTitle(const std::string& name) {
    const auto found = std::ranges::find(comparedMethods(), name, &ComparedMethod::name);
    return found == comparedMethods().end() ? name : found->title;
}

void methodChoice(const Engine& engine, const std::string& pointer, const model::SettingRule& rule) {
    const int current = placeOf(rule.choices, fromJson<std::string>(engine.setting(pointer)));
    if (const auto chosen = ui::choice({rule.title, rule.help}, rule.choices, current))
        changeMethodAndRun(engine, setCommand(pointer).text("value", rule.choices[*chosen]));
}

/// Counts go up to half of the cells, and lengths follow the spread of the points.
ui::SliderRange methodSliderRange(const model::SettingRule& rule, const model::Summary& summary) {
    if (rule.type == "integer")
        return {rule.min, std::clamp(std::floor(summary.cells.value_or(0) / 2.), rule.min + 1, rule.max), true};
    const double spread = summary.methodInput ? summary.methodInput->spread : 0;
    const double longest = std::clamp(2 * spread, 1000 * rule.min, rule.max);
    return {longest / 500, longest};
}

/// `used` is the value that the method last ran with, which it may have derived from the data.
void methodSlider(App& app, const std::string& pointer, const model::SettingRule& rule, double used) {
    const Engine& engine = app.engine;
    const model::Summary& summary = engine.state().summary;
    MethodsView::Drag& drag = app.view.of<MethodsView>().drag;
    const auto planned = fromJson<std::optional<double>>(engine.setting(pointer));
    const auto slide = ui::slider({rule.title, rule.help, summary.methodInput.has_value()},
                                  drag.setting == pointer ? drag.value : planned.value_or(used),
                                  methodSliderRange(rule, summary), planned ? "" : "from the data");
    if (!slide) return;
    if (slide->finished) {
        drag = {};
        return changeMethodAndRun(engine, setCommand(pointer).number("value", slide->value));
    }
    drag.setting = pointer;
    drag.value = slide->value;
    // A new value cancels the run of the last, so a slow method would never show anything unless it is waited for.
    const bool answered = !drag.sent || (planned == drag.sent && engine.stageDone("agreement"));
    if (!answered || drag.sent == drag.value) return;
    drag.sent = drag.value;
    engine.send(setCommand(pointer).number("value", drag.value));
    engine.send(Command("run").text("stage", "agreement"));
}

void showMethodSettings(App& app, const std::string& name) {
    ui::heading(methodTitle(name));
    if (name == "leiden") return ui::hint("Leiden runs on the neighbour graph. Advanced, Sweep shows its resolutions.");
    const model::Method& method = app.view.of<MethodsView>().tiles[name].described;
    const std::string prefix = "/methods/" + name + "/";
    const auto used = fromJson<Named<Json>>(method.settings);
    Texts changed;
    for (const auto& [pointer, rule] : settingRules(app.engine)) {
        if (!pointer.starts_with(prefix)) continue;
        if (rule.type == "choice") {
            methodChoice(app.engine, pointer, rule);
            continue;
        }
        const Json* value = memberOf(used, pointer.substr(prefix.size()));
        methodSlider(app, pointer, rule, value ? fromJson<double>(*value) : 0);
        if (!app.engine.setting(pointer).is_null()) changed.push_back(pointer);
    }
    for (const std::string& note : method.notes) ui::note(note, ui::Tone::Warning);
    if (ui::button("Derive from the data", !changed.empty())) {
        for (const std::string& pointer : changed) app.engine.send(setCommand(pointer).null("value"));
        app.engine.send(Command("run"));
    }
    ui::sameLine();
    const bool inUse = app.engine.planned<PlannedCourse>().recommended == name;
    if (ui::button("Work with its clusters", !inUse && !method.refused))
        changeMethodAndRun(app.engine, setCommand("/recommended").text("value", name));
}

void showMethodAgreement(MethodsView& view) {
    const Texts& names = view.agreement.partitions;
    if (names.empty()) return;
    AgreementGrid grid{.ari = view.agreement.ari};
    for (const std::string& name : names) {
        if (name == view.chosen) grid.chosen = grid.methods.size();
        grid.methods.push_back(methodTitle(name));
    }
    if (const auto clicked = ui::figure(agreementFigure(std::move(grid)))) view.chosen = names[*clicked];
    ui::hint("1 is the same clusters, and 0 is chance. Methods that run on one map share its distortions.");
}

void offerMethods(const Engine& engine) {
    ui::paragraph(
        "Do other methods find the same clusters? See HDBSCAN, DBSCAN, agglomerative clustering, BIRCH, a Gaussian "
        "mixture, mean shift and k-means side by side with Leiden.");
    if (engine.keyOpen()) ui::note("The key is open, so this makes the study exploratory.", ui::Tone::Warning);
    if (ui::primaryButton("Compare the methods"))
        changeMethodAndRun(engine, setCommand("/methods/run").encoded("value", "true"));
}

}  // namespace

bool comparesMethods(const Engine& engine) {
    return engine.planned<PlannedMethods>().run;
}

void methodsPanel(App& app) {
    if (app.engine.planned<PlannedCourse>().until)
        return ui::note("The plan stops before the methods. Change “Stop after” under Advanced, All settings.");
    if (!comparesMethods(app.engine)) return offerMethods(app.engine);
    MethodsView& view = app.view.of<MethodsView>();
    if (const auto& agreement = app.engine.state().summary.agreement) view.agreement = *agreement;
    if (app.engine.state().shared) return showMethodAgreement(view);
    showMethodSettings(app, view.chosen);
    ui::gap();
    showMethodAgreement(view);
    if (const model::SettingRule* rule = app.engine.ruleOf("/methods/on"))
        methodChoice(app.engine, "/methods/on", *rule);
}

}  // namespace cellproof::viewer
