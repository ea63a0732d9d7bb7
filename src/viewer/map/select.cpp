#include "viewer/map/select.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "viewer/app.hpp"
#include "viewer/host.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer {
namespace {

constexpr std::array<std::string_view, 4> selectModes{"new", "add", "intersect", "subtract"};

std::span<const model::Selection> allSelections(const App& app) {
    const auto& selections = app.engine.state().summary.selections;
    return selections ? std::span(*selections) : std::span<const model::Selection>();
}

/// Without a name if there is none.
model::Selection currentSelection(const App& app) {
    const std::size_t current = app.view.of<SelectView>().current;
    return current < allSelections(app).size() ? allSelections(app)[current] : model::Selection();
}

void followSelections(App& app) {
    SelectView& view = app.view.of<SelectView>();
    const int count = allSelections(app).size();
    if (count > view.known || view.current >= count) view.current = std::max(0, count - 1);
    view.known = count;
    if (count == 0) view.mode = 0;
}

void sendSelection(App& app, const std::string& rule, const std::string& name) {
    const int mode = app.view.of<SelectView>().mode;
    app.engine.send(Command("select")
                        .encoded("rule", rule)
                        .text("mode", selectModes[mode])
                        .text("name", mode == 0 ? name : currentSelection(app).name));
}

void sendLasso(App& app, const std::vector<Spot>& outline) {
    std::string corners;
    for (const Spot corner : outline) {
        corners += (corners.empty() ? "[" : ",[") + decimal(corner.x, 6) + "," + decimal(corner.y, 6) + "]";
    }
    sendSelection(
        app, Record().text("by", "lasso").text("map", app.map.shown).encoded("outline", "[" + corners + "]").json(),
        "");
}

void chooseSelectMode(App& app) {
    SelectView& view = app.view.of<SelectView>();
    const model::Selection current = currentSelection(app);
    const std::string name = "“" + current.name + "”";
    const bool lasso = view.tool.kind == SelectTool::Lasso;
    view.mode =
        ui::dropdown("What to do with the cells",
                     {"Make a new selection", "Add to " + name, "Intersect with " + name, "Subtract from " + name},
                     view.mode, lasso ? 0 : ui::availableWidth() - ui::buttonWidth("Apply") - 8, !current.name.empty())
            .value_or(view.mode);
    if (lasso) return;
    ui::sameLine();
    if (!ui::button("Apply", !view.tool.rule.empty())) return;
    sendSelection(app, view.tool.rule, view.tool.name);
    view.tool.ticked.clear();
    view.tool.gate.from = view.tool.gate.to = std::nullopt;
}

void showCurrentSelection(App& app) {
    const model::Selection selection = currentSelection(app);
    ui::drawText(ui::reserve(ui::textWidth("Name"), ui::controlHeight), "Name", ui::Font::Body, ui::theme().muted);
    ui::sameLine();
    if (const auto typed = ui::textField("Name of the selection", selection.name, "Its name")) {
        app.engine.send(Command("rename_selection").text("name", selection.name).text("to", *typed));
    }
    ui::hint("Made from " + selection.description + ".");
    const std::string& problem =
        selection.problem.empty() ? app.engine.state().summary.barcodesRefused : selection.problem;
    if (ui::button("Compare with the rest", selection.problem.empty())) {
        app.engine.send(setCommand("/comparison/first").text("value", selection.name));
        app.engine.send(setCommand("/comparison/second").null("value"));
        app.view.go("Compare", "Selections");
        app.view.selecting = false;
    }
    ui::sameLine();
    if (ui::button("Save barcodes", problem.empty()))
        host::saveFile("barcodes-" + std::to_string(app.view.of<SelectView>().current + 1) + ".csv");
    ui::sameLine();
    if (ui::button("Remove")) app.engine.send(Command("remove_selection").text("name", selection.name));
    if (!problem.empty()) ui::note(problem, selection.problem.empty() ? ui::Tone::Plain : ui::Tone::Warning);
}

void listSelections(App& app) {
    SelectView& view = app.view.of<SelectView>();
    const std::span<const model::Selection> selections = allSelections(app);
    if (selections.empty()) return ui::note("Your selections will be listed here, to name, compare and save.");
    const auto cellText = [&](int row, int column) {
        const model::Selection& selection = selections[row];
        if (column == 0) return selection.name;
        if (!selection.cells) return std::string("–");
        return column == 1 ? withCommas(*selection.cells)
                           : percent(1. * *selection.cells / app.engine.state().summary.cells.value_or(1));
    };
    const ui::IdScope scope("selections");
    view.current = ui::choiceTable({{"Selection"}, {"Cells", Align::Right}, {"Share", Align::Right}}, selections.size(),
                                   cellText, {[&](int row) { return cellText(row, 0); }, view.current})
                       .value_or(view.current);
    showCurrentSelection(app);
}

/// What the tool has picked, or else the current selection.
std::string ruleToMark(const App& app) {
    const SelectView& view = app.view.of<SelectView>();
    if (!view.tool.rule.empty()) return view.tool.rule;
    const model::Selection current = currentSelection(app);
    return !current.name.empty() ? Record().text("by", "selection").text("selection", current.name).json() : "";
}

}  // namespace

bool canSelect(const Engine& engine) {
    return engine.state().summary.selections && !engine.state().shared;
}

void selectPanel(App& app) {
    const Box top = ui::reserve(ui::availableWidth() - ui::buttonWidth("Done") - 8, ui::controlHeight);
    ui::drawText(top, "Select cells", ui::Font::Title, ui::theme().text);
    ui::sameLine();
    if (ui::button("Done") || !app.engine.state().input) app.view.selecting = false;
    if (!canSelect(app.engine)) return ui::note("Cells can be selected when the study has finished.");
    followSelections(app);
    showSelectTool(app);
    chooseSelectMode(app);
    ui::gap();
    listSelections(app);
}

void lendMapToSelecting(App& app) {
    if (!canSelect(app.engine)) return;
    SelectView& view = app.view.of<SelectView>();
    if (const std::string rule = ruleToMark(app); rule.empty()) {
        view.marked = nullptr;
    } else if (const Answer answer = app.engine.query("picked/" + rule); answer.arrived) {
        view.marked = answer.values;
    }
    app.map.marked = view.marked;
    if (view.tool.kind == SelectTool::Lasso)
        app.map.onLasso = [&app](const std::vector<Spot>& outline) { sendLasso(app, outline); };
}

}  // namespace cellproof::viewer
