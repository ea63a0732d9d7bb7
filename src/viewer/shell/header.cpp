#include <emscripten/em_js.h>
#include <emscripten/html5.h>

#include "base/text.hpp"
#include "viewer/host.hpp"
#include "viewer/shell/frame_parts.hpp"
#include "viewer/steps/data/saved_work.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/widgets.hpp"

EM_JS(bool, textEntryHasFocus, (), { return document.activeElement instanceof HTMLInputElement; });

namespace cellproof::viewer {
namespace {

bool canGo(const Engine& engine, const std::string& way) {
    return way == "undo" ? engine.state().canUndo : engine.state().canRedo;
}

/// Ctrl or Cmd with Z undoes, and with Shift too redoes. The page keeps such keys from SDL, so they are heard here.
bool onHistoryKey(int /*type*/, const EmscriptenKeyboardEvent* key, void* app) {
    if (!(key->ctrlKey || key->metaKey) || key->altKey || lowerCase(key->key) != "z" || textEntryHasFocus())
        return false;
    const Engine& engine = static_cast<App*>(app)->engine;
    const std::string way = key->shiftKey ? "redo" : "undo";
    if (canGo(engine, way)) engine.send(Command(way));
    return true;
}

/// With its badges, as far as they fit. Returns where they end.
float drawStudyName(const model::State& state, Box box) {
    const std::string& name = state.presentation.name.empty() ? state.input->name : state.presentation.name;
    ui::Texts badges;
    if (state.input->simulated) badges.emplace_back("Simulated");
    if (state.summary.exploratory) badges.emplace_back("Exploratory");
    float room = box.width();
    for (const std::string& badge : badges) room -= ui::badgeWidth(badge) + 8;
    ui::moveTo({box.left, 8});
    const float width = std::max(1.f, std::min(ui::textWidth(name, ui::Font::Strong), room));
    ui::drawText(ui::reserve(width, ui::controlHeight), name, ui::Font::Strong, ui::theme().text);
    for (const std::string& badge : badges) {
        ui::sameLine();
        ui::badge(badge, ui::Tone::Warning);
    }
    return ImGui::GetItemRectMax().x;
}

}  // namespace

void drawHeader(App& app, Box box, float nameLeft) {
    if (ImGui::GetFrameCount() == 1)
        emscripten_set_keydown_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, &app, true, onHistoryKey);
    const model::State& state = app.engine.state();
    ui::drawDot({24, 20}, 4.5f, categoryColour(0));
    ui::drawDot({34, 22}, 4.5f, categoryColour(1));
    ui::drawDot({27, 29.5f}, 4.5f, categoryColour(2));
    if (nameLeft > 120 || !state.input)
        ui::drawText({47, box.top, 140, box.bottom}, "Cellproof", ui::Font::Strong, ui::theme().text);

    const std::string_view otherTheme = ui::theme().dark ? "Light theme" : "Dark theme";
    const bool edits = state.input && !state.shared;
    const float buttonsLeft = box.right - 12 - ui::buttonWidth(otherTheme) -
                              (edits ? ui::buttonWidth("Undo") + ui::buttonWidth("Redo") + 16 : 0);
    if (state.input) {
        const float nameEnd = drawStudyName(state, {nameLeft, box.top, buttonsLeft - 12, box.bottom});
        savingStatus(app, {nameEnd + 16, box.top, buttonsLeft - 16, box.bottom});
    } else if (app.engine.started() && buttonsLeft > 400) {
        ui::drawText({nameLeft, box.top, buttonsLeft - 16, box.bottom},
                     countOf(state.threads, "thread") + " on this computer", ui::Font::Small, ui::theme().muted,
                     Align::Right);
    }
    ui::moveTo({buttonsLeft, 8});
    for (const auto& [label, way] : {std::pair{"Undo", "undo"}, {"Redo", "redo"}}) {
        if (!edits) break;
        if (ui::button(label, canGo(app.engine, way))) app.engine.send(Command(way));
        ui::sameLine();
    }
    if (ui::button(otherTheme)) {
        ui::useTheme(!ui::theme().dark);
        host::showTheme(ui::theme().dark);
    }
}

}  // namespace cellproof::viewer
