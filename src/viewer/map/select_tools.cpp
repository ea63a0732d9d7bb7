#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "viewer/app.hpp"
#include "viewer/map/select.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

constexpr int mostTickBoxes = 300;

/// What was picked from one source means nothing in another.
void useToolSource(SelectTool& tool, const std::string& source) {
    if (source == tool.source) return;
    tool.source = source;
    tool.ticked.clear();
    tool.gate = {};
    tool.gated = nullptr;
}

/// The measure of the gate. It follows the map, unless a gate is set, and the map follows a choice made here.
std::optional<Colouring> chooseGateMeasure(App& app) {
    SelectTool& tool = app.view.of<SelectView>().tool;
    const auto onMap = colouringFor(app.engine, app.view.colouring);
    if (onMap && !onMap->categorical() && !tool.gate.from && !tool.gate.to) useToolSource(tool, onMap->query);
    std::vector<Colouring> list = colourings(app.engine, tool.source);
    std::erase_if(list, [](const Colouring& colouring) { return colouring.categorical(); });
    if (list.empty()) return {};
    ui::Texts queries, titles;
    for (const Colouring& colouring : list) {
        queries.push_back(colouring.query);
        titles.push_back(colouring.title);
    }
    const int shown = placeOf(queries, tool.source);
    useToolSource(tool, queries[shown]);
    std::optional<std::string> chosen;
    if (const auto place = ui::dropdown("Measure to gate on", titles, shown)) chosen = queries[*place];
    if (const auto gene = tool.gene.draw(app.engine, "Gene to gate on", "Or type any gene")) chosen = gene;
    tool.gene.explain(app.engine);
    if (!chosen) return list[shown];
    useToolSource(tool, app.view.colouring = *chosen);
    return {};
}

/// In two columns. `colouring` may be null.
void showTickBoxes(std::set<int>& ticked, const ui::Texts& labels, const Colouring* colouring) {
    constexpr float height = 24;
    const int count = labels.size();
    std::erase_if(ticked, [&](int item) { return item >= count; });
    const int rows = (count + 1) / 2;
    const Box area = ui::reserve(0, rows * height);
    for (int item = 0; item < count; ++item) {
        const float left = item < rows ? area.left : area.centre().x, top = area.top + item % rows * height;
        const Box row{left, top, left + area.width() / 2, top + height};
        const ui::IdScope scope(item);
        const ui::Touch touch = ui::control(labels[item], row);
        if (touch.pressed && ticked.erase(item) == 0) ticked.insert(item);
        if (touch.hovered) ui::fill(row, ui::theme().accent.withAlpha(.08f), 4);
        const Box mark{row.left + 2, row.top + 4, row.left + 18, row.bottom - 4};
        const Colour colour = colouring != nullptr ? colouring->colourOf(item) : ui::theme().accent;
        ui::outline(mark, colour, 3);
        if (ticked.contains(item)) {
            ui::fill(mark, colour, 3);
            ui::drawTick(mark.centre(), inkOn(colour));
        }
        const Box text{mark.right + 6, row.top, row.right - 4, row.bottom};
        if (ui::drawText(text, labels[item], ui::Font::Small, ui::theme().text) && touch.hovered)
            ui::tooltip(labels[item]);
    }
}

void showClusterTool(App& app) {
    SelectTool& tool = app.view.of<SelectView>().tool;
    const auto colouring =
        colouringFor(app.engine, app.view.colouring.starts_with("partition/") ? app.view.colouring : "");
    if (!colouring || colouring->kind != Colouring::Kind::Clusters) return;
    useToolSource(tool, colouring->query);
    // An edit numbers the clusters anew.
    const Values clusterOf = app.engine.query(colouring->query).values;
    if (clusterOf && std::exchange(tool.tickedAmong, clusterOf) != clusterOf) tool.ticked.clear();
    showTickBoxes(tool.ticked, colouring->categories, &*colouring);
    if (tool.ticked.empty()) return;
    const std::string partition = colouring->query.substr(colouring->query.find('/') + 1);
    const model::Clustering* reported = memberOf(app.engine.state().summary.partitions, partition);
    const Texts names = reported != nullptr ? reported->names.value_or(Texts()) : Texts();
    std::string clusters;
    std::set<std::string> types;
    for (const int cluster : tool.ticked) {
        clusters += (clusters.empty() ? "" : ",") + std::to_string(cluster);
        types.insert(cluster < std::ssize(names) ? names[cluster] : "");
    }
    if (types.size() == 1 && *types.begin() != "unresolved") tool.name = *types.begin();
    tool.rule =
        Record().text("by", "clusters").text("partition", partition).encoded("clusters", "[" + clusters + "]").json();
}

void showAnnotationTool(App& app) {
    SelectTool& tool = app.view.of<SelectView>().tool;
    const ui::Texts columns = app.engine.state().summary.selectableColumns.value_or(Texts());
    if (columns.empty()) {
        return ui::note(
            app.engine.state().key == "sealed"
                ? "These cells have no annotation but the sealed key. Open it under Blind test, or use another tool."
                : "These cells have no annotations. Add a table under Data.");
    }
    const int shown = placeOf(columns, tool.source);
    useToolSource(tool, columns[ui::dropdown("Annotation to select by", columns, shown).value_or(shown)]);
    const auto* levels = app.engine.ask<Texts>("levels/" + tool.source);
    if (levels == nullptr) return;
    const Texts& labels = *levels;
    if (labels.size() > mostTickBoxes) {
        return ui::note("This annotation has " + countOf(labels.size(), "value") +
                        ", too many to list. Choose another.");
    }
    showTickBoxes(tool.ticked, labels, nullptr);
    ui::Texts values;
    for (const int level : tool.ticked) values.push_back(labels[level]);
    if (!values.empty())
        tool.rule = Record().text("by", "annotation").text("column", tool.source).texts("values", values).json();
}

/// A drag moves the nearer end. At the edge of the plot, that end is open.
void dragGate(SelectTool& tool) {
    GateHistogram& gate = tool.gate;
    Box box;
    const Figure figure = gateFigure(gate);
    ui::figure({figure.title, figure.height, [&](Canvas& canvas, Box given) { figure.draw(canvas, box = given); }});
    if (ui::control("Gate histogram", box).hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (!ImGui::IsItemActive() || !ImGui::IsMouseDown(ImGuiMouseButton_Left) || !ImGui::IsMousePosValid()) return;
    const double value = gate.valueAt(box, ImGui::GetIO().MousePos.x);
    const double from = gate.from.value_or(gate.axis.low), to = gate.to.value_or(gate.axis.high);
    if (ImGui::IsItemActivated()) tool.draggingFrom = value <= (from + to) / 2;
    if (tool.draggingFrom) {
        gate.from = value <= gate.axis.low ? std::nullopt : std::optional(std::min(value, to));
    } else {
        gate.to = value >= gate.axis.high ? std::nullopt : std::optional(std::max(value, from));
    }
}

void typeGateEnds(App& app) {
    GateHistogram& gate = app.view.of<SelectView>().tool.gate;
    const Box row = ui::nextBox(0, ui::controlHeight);
    const auto field = [&](const char* label, float left, std::optional<double>& end, std::string_view open) {
        ui::drawText({left, row.top, left + 44, row.bottom}, label, ui::Font::Body, ui::theme().muted);
        ui::region(label, {left + 44, row.top, left + row.width() / 2 - 6, row.bottom}, {}, [&] {
            const auto typed = ui::textField(label, end ? numberText(*end) : "", open);
            if (!typed) return;
            if (typed->empty()) return end.reset();
            if (const auto number = typedNumber(app, label, *typed)) end = number;
        });
    };
    field("From", row.left, gate.from, "The lowest");
    field("Up to", row.centre().x + 6, gate.to, "The highest");
    ui::moveTo({row.left, row.top});
    ui::reserve(0, ui::controlHeight);
}

void showGateTool(App& app) {
    SelectTool& tool = app.view.of<SelectView>().tool;
    GateHistogram& gate = tool.gate;
    const auto colouring = chooseGateMeasure(app);
    const Values values = colouring ? app.engine.query(colouring->query).values : nullptr;
    if (!values) return ui::hint("Counting the cells…");
    if (values != tool.gated) gate.count(*values);
    tool.gated = values;

    const float low = gate.from.value_or(-INFINITY), high = gate.to.value_or(INFINITY);
    const auto inside = std::ranges::count_if(*values, [&](float value) { return value >= low && value <= high; });
    gate.title = gate.from || gate.to ? countOf(inside, "cell") + " in the gate" : "Drag either end of the gate";
    dragGate(tool);
    typeGateEnds(app);
    if (!gate.from && !gate.to) return;
    Record rule;
    rule.text("by", "gate").text("measure", colouring->query);
    if (gate.from) rule.number("from", *gate.from);
    if (gate.to) rule.number("to", *gate.to);
    tool.rule = rule.json();
}

}  // namespace

void showSelectTool(App& app) {
    SelectTool& tool = app.view.of<SelectView>().tool;
    if (const auto kind = ui::tabs({"Lasso", "Cluster", "Annotation", "Gate"}, tool.kind)) tool = {.kind = *kind};
    tool.rule.clear();
    tool.name.clear();
    if (tool.kind == SelectTool::Clusters) return showClusterTool(app);
    if (tool.kind == SelectTool::Annotation) return showAnnotationTool(app);
    if (tool.kind == SelectTool::Gate) return showGateTool(app);
    ui::hint("Drag a loop around cells on the map. Scroll to zoom in where you point.");
}

}  // namespace cellproof::viewer
