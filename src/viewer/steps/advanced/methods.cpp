#include "viewer/steps/advanced/methods.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "figure/agreement_grid.hpp"
#include "viewer/app.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

void setAndRun(const Engine& engine, const Record& change) {
    engine.send(change);
    engine.send(Command("run"));
}

std::string methodTitle(const std::string& name) {
    const auto found = std::ranges::find(comparedMethods(), name, &ComparedMethod::name);
    return found == comparedMethods().end() ? name : found->title;
}

void methodChoice(App& app, const std::string& pointer) {
    const Json rule = app.engine.query("settings").json[pointer];
    const ui::Texts options = rule["choices"].texts();
    const std::string title = rule["title"].text(), help = rule["help"].text();
    if (const auto chosen =
            ui::choice({title, help}, options, placeOf(options, app.engine.plan().at(pointer).text()))) {
        setAndRun(app.engine, setCommand(pointer).text("value", options[*chosen]));
    }
}

/// Counts go up to half of the cells, and lengths follow the spread of the points.
ui::SliderRange sliderRangeOf(const Json& rule, const Json& summary) {
    const double least = rule["min"].number(), most = rule["max"].number();
    if (rule["type"].text() == "integer") {
        return {least, std::clamp<double>(std::floor(summary["cells"].number() / 2), least + 1, most), true};
    }
    const double longest = std::clamp(2 * summary["method_input"]["spread"].number(), 1000 * least, most);
    return {longest / 500, longest};
}

void methodSlider(App& app, const std::string& pointer, const Json& rule, const Json& used) {
    const Engine& engine = app.engine;
    MethodsView::Drag& drag = app.view.of<MethodsView>().drag;
    const Json planned = engine.plan().at(pointer);
    const double value = drag.setting == pointer ? drag.value : (planned.exists() ? planned : used).number();
    const std::string title = rule["title"].text(), help = rule["help"].text();
    const auto slide = ui::slider({title, help, engine.summary()["method_input"].exists()}, value,
                                  sliderRangeOf(rule, engine.summary()), planned.exists() ? "" : "from the data");
    if (!slide) return;
    if (slide->finished) {
        drag = {};
        return setAndRun(engine, setCommand(pointer).number("value", slide->value));
    }
    drag.setting = pointer;
    drag.value = slide->value;
    // A new value cancels the run of the last, so a slow method would never show anything unless it is waited for.
    const bool answered = !drag.sent || (planned.number() == *drag.sent && engine.stageDone("agreement"));
    if (!answered || drag.sent == drag.value) return;
    drag.sent = drag.value;
    engine.send(setCommand(pointer).number("value", drag.value));
    engine.send(Command("run").text("stage", "agreement"));
}

void showMethodSettings(App& app, const std::string& name) {
    ui::heading(methodTitle(name));
    if (name == "leiden") return ui::hint("Leiden runs on the neighbour graph. The Sweep step shows its resolutions.");
    const Json described = app.view.of<MethodsView>().tiles[name].described;
    const std::string prefix = "/methods/" + name + "/";
    ui::Texts changed;
    for (const auto& [pointer, rule] : app.engine.query("settings").json.members()) {
        if (!pointer.starts_with(prefix)) continue;
        if (rule["type"].text() == "choice") {
            methodChoice(app, pointer);
            continue;
        }
        methodSlider(app, pointer, rule, described["settings"][pointer.substr(prefix.size())]);
        if (app.engine.plan().at(pointer).exists()) changed.push_back(pointer);
    }
    showNotes(described["notes"], ui::Tone::Warning);
    if (ui::button("Derive from the data", !changed.empty())) {
        for (const std::string& pointer : changed) app.engine.send(setCommand(pointer).null("value"));
        app.engine.send(Command("run"));
    }
    ui::sameLine();
    const bool recommended = app.engine.plan()["recommended"].text() == name;
    if (ui::button(recommended ? "Shown first" : "Show it first", !recommended && !described["refused"].flag())) {
        setAndRun(app.engine, setCommand("/recommended").text("value", name));
    }
}

void showMethodAgreement(MethodsView& view) {
    const ui::Texts names = view.agreement["partitions"].texts();
    if (names.empty()) return;
    AgreementGrid grid;
    for (int row = 0; row < std::ssize(names); ++row) {
        grid.methods.push_back(methodTitle(names[row]));
        if (names[row] == view.chosen) grid.chosen = row;
        std::vector<double>& values = grid.ari.emplace_back();
        for (const Json& ari : view.agreement["ari"][row].items()) values.push_back(ari.number());
    }
    if (const auto clicked = ui::figure(agreementFigure(std::move(grid)))) view.chosen = names[*clicked];
    ui::hint("1 is the same groups, and 0 is chance. Methods that run on one map share its distortions.");
}

}  // namespace

void methodsPanel(App& app) {
    if (app.engine.plan()["until"].exists()) {
        return ui::note("The plan stops before the methods. Change “Stop after” under Plan, All settings.");
    }
    if (!app.engine.plan().at("/methods/run").flag()) {
        ui::paragraph(
            "Do other methods find the same groups? See HDBSCAN, DBSCAN, agglomerative clustering, BIRCH, a Gaussian "
            "mixture, mean shift and k-means side by side with Leiden.");
        if (app.engine.keyOpen()) ui::note("The key is open, so this makes the study exploratory.", ui::Tone::Warning);
        if (ui::primaryButton("Compare the methods")) {
            setAndRun(app.engine, setCommand("/methods/run").encoded("value", "true"));
        }
        return;
    }
    MethodsView& view = app.view.of<MethodsView>();
    if (const Json agreement = app.engine.summary()["agreement"]; agreement.exists()) view.agreement = agreement;
    showMethodSettings(app, view.chosen);
    ui::gap();
    showMethodAgreement(view);
    methodChoice(app, "/methods/on");
}

}  // namespace cellproof::viewer
