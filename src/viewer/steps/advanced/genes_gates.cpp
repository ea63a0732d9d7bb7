#include "base/text.hpp"
#include "viewer/app.hpp"
#include "viewer/steps/advanced/genes.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

void editNumber(App& app, const std::string& pointer, const ui::Setting& setting) {
    const auto text = ui::textSetting(setting, numberText(app.engine.plan().at(pointer).number()), "");
    if (!text) return;
    if (const auto number = typedNumber(app, setting.label, *text))
        app.engine.send(setCommand(pointer).number("value", *number));
}

void editGate(App& app, const std::string& list, int index) {
    const std::string pointer = list + "/" + std::to_string(index);
    const ui::IdScope scope(pointer);
    const Json gate = app.engine.plan().at(pointer);
    const bool idle = !app.engine.busy();
    ui::heading("Gate " + std::to_string(index + 1));
    if (const auto chosen = ui::choice({"Action", "", idle}, {"Keep only cells with", "Remove cells with"},
                                       gate["action"].text() == "remove")) {
        app.engine.send(setCommand(pointer + "/action").text("value", *chosen == 0 ? "keep" : "remove"));
    }
    editNumber(app, pointer + "/at_least", {"At least", "", idle});
    if (const auto genes = ui::textSetting({"Of these genes", "", idle}, gate["genes"].text(), "Paste genes")) {
        app.engine.send(setCommand(pointer + "/genes").text("value", *genes));
    }
    editNumber(app, pointer + "/above", {"Above", "In log2(counts per million + 1).", idle});
    const Json removed = app.engine.summary()["removed_by"][pointer];
    if (textWithButton(removed.exists() ? "Removes " + countOf(removed.integer(), "cell") + "." : "",
                       "Delete the gate")) {
        app.engine.send(removeCommand(list, index));
    }
}

}  // namespace

void editGates(App& app, const std::string& pointer) {
    for (int index = 0; index < app.engine.plan().at(pointer).size(); ++index) editGate(app, pointer, index);
    ui::gap();
    if (ui::button("Add a marker gate", !app.engine.busy()))
        app.engine.send(setCommand(pointer + "/-").encoded("value", "{}"));
    ui::hint("A gate keeps or removes the cells in which enough of some genes are high.");
}

}  // namespace cellproof::viewer
