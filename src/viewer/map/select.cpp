#include "viewer/map/select.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "viewer/app.hpp"
#include "viewer/host.hpp"
#include "viewer/map/map.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer {
namespace {

constexpr std::array<std::string_view, 4> selectModes{"new", "add", "intersect", "subtract"};

Json currentSelection(const App& app) {
    return app.engine.summary()["selections"][app.view.of<SelectView>().current];
}

void followSelections(App& app) {
    SelectView& view = app.view.of<SelectView>();
    const int count = app.engine.summary()["selections"].size();
    if (count > view.known || view.current >= count) view.current = std::max(0, count - 1);
    view.known = count;
    if (count == 0) view.mode = 0;
}

void sendSelection(App& app, const std::string& rule, const std::string& name) {
    const int mode = app.view.of<SelectView>().mode;
    app.engine.send(Command("select")
                        .encoded("rule", rule)
                        .text("mode", selectModes[mode])
                        .text("name", mode == 0 ? name : currentSelection(app)["name"].text()));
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
    const Json current = currentSelection(app);
    const std::string name = "“" + current["name"].text() + "”";
    const bool lasso = view.tool.kind == SelectTool::Lasso;
    view.mode =
        ui::dropdown("What to do with the cells",
                     {"Make a new selection", "Add to " + name, "Intersect with " + name, "Subtract from " + name},
                     view.mode, lasso ? 0 : ui::availableWidth() - ui::buttonWidth("Apply") - 8, current.exists())
            .value_or(view.mode);
    if (lasso) return;
    ui::sameLine();
    if (!ui::button("Apply", !view.tool.rule.empty())) return;
    sendSelection(app, view.tool.rule, view.tool.name);
    view.tool.ticked.clear();
    view.tool.gate.from = view.tool.gate.to = std::nullopt;
}

void showCurrentSelection(App& app) {
    const Json selection = currentSelection(app);
    const std::string name = selection["name"].text();
    ui::drawText(ui::reserve(ui::textWidth("Name"), ui::controlHeight), "Name", ui::Font::Body, ui::theme().muted);
    ui::sameLine();
    if (const auto typed = ui::textField("Name of the selection", name, "Its name")) {
        app.engine.send(Command("rename_selection").text("name", name).text("to", *typed));
    }
    ui::hint("Made from " + selection["description"].text() + ".");
    const Json problem =
        selection["problem"].exists() ? selection["problem"] : app.engine.summary()["barcodes_refused"];
    if (ui::button("Save barcodes", !problem.exists())) {
        host::saveFile("barcodes-" + std::to_string(app.view.of<SelectView>().current + 1) + ".csv");
    }
    ui::sameLine();
    if (ui::button("Remove")) app.engine.send(Command("remove_selection").text("name", name));
    if (problem.exists()) ui::note(problem.text(), selection["problem"].exists() ? ui::Tone::Warning : ui::Tone::Plain);
}

void listSelections(App& app) {
    SelectView& view = app.view.of<SelectView>();
    const Json selections = app.engine.summary()["selections"];
    if (selections.size() == 0) return ui::note("Your selections will be listed here, to name, compare and save.");
    const auto cellText = [&](int row, int column) {
        if (column == 0) return selections[row]["name"].text();
        const Json cells = selections[row]["cells"];
        if (!cells.exists()) return std::string("–");
        return column == 1 ? withCommas(cells.integer())
                           : percent(cells.number() / app.engine.summary()["cells"].number());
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
    if (view.tab != 0) return "";
    if (!view.tool.rule.empty()) return view.tool.rule;
    const Json current = currentSelection(app);
    return current.exists() ? Record().text("by", "selection").text("selection", current["name"].text()).json() : "";
}

}  // namespace

void selectPanel(App& app) {
    if (!app.engine.summary()["selections"].exists()) {
        return ui::note(app.engine.running() ? "Cells can be selected when the study has finished."
                                             : "Run the whole study to select cells.");
    }
    SelectView& view = app.view.of<SelectView>();
    followSelections(app);
    view.tab = ui::tabs({"Select cells", "Compare"}, view.tab).value_or(view.tab);
    if (view.tab == 1) return showSelectionComparison(app);
    showSelectTool(app);
    chooseSelectMode(app);
    ui::gap();
    listSelections(app);
}

void selectCentre(App& app) {
    if (!app.engine.summary()["selections"].exists()) return mapPanel(app);
    SelectView& view = app.view.of<SelectView>();
    if (const std::string rule = ruleToMark(app); rule.empty()) {
        view.marked = nullptr;
    } else if (const Answer answer = app.engine.query("picked/" + rule); answer.arrived) {
        view.marked = answer.values;
    }
    app.map.marked = view.marked;
    if (view.tab == 0 && view.tool.kind == SelectTool::Lasso) {
        app.map.onLasso = [&app](const std::vector<Spot>& outline) { sendLasso(app, outline); };
    }
    mapPanel(app);
    // The other steps share this map.
    app.map.marked = nullptr;
    app.map.onLasso = nullptr;
}

}  // namespace cellproof::viewer
