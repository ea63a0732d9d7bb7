#include "base/text.hpp"
#include "viewer/steps/advanced/advanced.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

struct PlannedGate {
    std::string genes, action;
    double atLeast = 0, above = 0;
};

void editGateNumber(App& app, const std::string& pointer, const ui::Setting& setting, double value) {
    const auto text = ui::textSetting(setting, numberText(value), "");
    if (const auto number = text ? typedNumber(app, setting.label, *text) : std::nullopt)
        app.engine.send(setCommand(pointer).number("value", *number));
}

void editMarkerGate(App& app, const PlannedGate& gate, const std::string& list, int index) {
    const std::string pointer = list + "/" + std::to_string(index);
    const ui::IdScope scope(pointer);
    const bool idle = !app.engine.busy();
    ui::heading("Gate " + std::to_string(index + 1));
    const Texts actions{"Keep only cells with", "Remove cells with"};
    if (const auto chosen = ui::choice({"Action", "", idle}, actions, gate.action == "remove"))
        app.engine.send(setCommand(pointer + "/action").text("value", *chosen == 0 ? "keep" : "remove"));
    editGateNumber(app, pointer + "/at_least", {"At least", "", idle}, gate.atLeast);
    if (const auto genes = ui::textSetting({"Of these genes", "", idle}, gate.genes, "Paste genes"))
        app.engine.send(setCommand(pointer + "/genes").text("value", *genes));
    editGateNumber(app, pointer + "/above", {"Above", "In log2(counts per million + 1).", idle}, gate.above);
    const int* removed = memberOf(app.engine.state().summary.removedBy, pointer);
    if (textWithButton(removed ? "Removes " + countOf(*removed, "cell") + "." : "", "Delete the gate"))
        app.engine.send(removeCommand(list, index));
}

}  // namespace

void editGates(App& app, const std::string& pointer) {
    const auto gates = fromJson<std::vector<PlannedGate>>(app.engine.setting(pointer));
    for (int index = 0; index < std::ssize(gates); ++index) editMarkerGate(app, gates[index], pointer, index);
    ui::gap();
    if (ui::button("Add a marker gate", !app.engine.busy()))
        app.engine.send(setCommand(pointer + "/-").encoded("value", "{}"));
    ui::hint("A gate keeps or removes the cells in which enough of some genes are high.");
}

void gatesPanel(App& app) {
    if (const auto& cells = app.engine.state().summary.cells) {
        ui::paragraph("The study keeps " + countOf(*cells, "cell") + ", after the limits of Quality and these gates.");
    } else if (ui::button("Count the cells", !app.engine.busy())) {
        app.engine.send(Command("run").text("stage", "filter"));
    }
    editGates(app, "/filter/gates");
    showStudyNotes(app.engine);
}

}  // namespace cellproof::viewer
