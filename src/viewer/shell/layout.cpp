#include <emscripten/em_js.h>
#include <emscripten/html5.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "viewer/app.hpp"
#include "viewer/host.hpp"
#include "viewer/lessons/lesson.hpp"
#include "viewer/map/map.hpp"
#include "viewer/shell/footer.hpp"
#include "viewer/shell/steps.hpp"
#include "viewer/steps/clusters/groups.hpp"
#include "viewer/steps/data/data.hpp"
#include "viewer/steps/data/preview.hpp"
#include "viewer/steps/data/saved_work.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"
#include "viewer/widgets/widgets.hpp"

EM_JS(bool, textEntryHasFocus, (), { return document.activeElement instanceof HTMLInputElement; });

namespace cellproof::viewer {
namespace {

using ui::Font;
using ui::theme;

constexpr float headerHeight = 48;
constexpr float stepsWidth = 156;
constexpr float margin = 20;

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

/// Returns where the buttons begin.
float drawHistoryButtons(const Engine& engine, float right) {
    const float left = right - ui::buttonWidth("Undo") - ui::buttonWidth("Redo") - 8;
    ui::moveTo({left, 8});
    if (ui::button("Undo", canGo(engine, "undo"))) engine.send(Command("undo"));
    ui::sameLine();
    if (ui::button("Redo", canGo(engine, "redo"))) engine.send(Command("redo"));
    return left;
}

void drawHeader(App& app, Box box) {
    ui::drawDot({24, 20}, 4.5f, categoryColour(0));
    ui::drawDot({34, 22}, 4.5f, categoryColour(1));
    ui::drawDot({27, 29.5f}, 4.5f, categoryColour(2));
    ui::drawText({47, box.top, stepsWidth, box.bottom}, "Cellproof", Font::Strong, theme().text);

    const std::string_view otherTheme = theme().dark ? "Light theme" : "Dark theme";
    const float buttonLeft = box.right - margin - ui::buttonWidth(otherTheme);
    const int threads = app.engine.state().threads;
    const std::string engineNote = threads == 0 ? "Starting…" : countOf(threads, "thread") + " on this computer";
    const Box noteBox{buttonLeft - 16 - ui::textWidth(engineNote, Font::Small), box.top, buttonLeft - 16, box.bottom};
    const bool shared = app.engine.state().shared.has_value();
    if (!shared) ui::drawText(noteBox, engineNote, Font::Small, theme().muted);

    if (const Json input = app.engine.input(); input.exists()) {
        const std::string name = input["name"].text();
        const float buttonsLeft = shared ? buttonLeft : drawHistoryButtons(app.engine, noteBox.left - 16);
        const float room = std::max(40.f, buttonsLeft - stepsWidth - 260);
        ui::moveTo({stepsWidth + margin, 8});
        ui::drawText(ui::reserve(std::clamp(ui::textWidth(name, Font::Strong), 1.f, room), ui::controlHeight), name,
                     Font::Strong, theme().text);
        for (const auto& [shown, word] : {std::pair{input["simulated"].flag(), "Simulated"},
                                          std::pair{app.engine.summary()["exploratory"].flag(), "Exploratory"}}) {
            if (!shown) continue;
            ui::sameLine();
            ui::badge(word, ui::Tone::Warning);
        }
        savingStatus(app, {ImGui::GetItemRectMax().x + 16, box.top, buttonsLeft - 16, box.bottom});
    }
    ui::moveTo({buttonLeft, 8});
    if (ui::button(otherTheme)) {
        ui::useTheme(!theme().dark);
        host::showTheme(theme().dark);
    }
}

void drawSteps(App& app) {
    const std::string_view shown = placeShown(app).step.name;
    int number = 0;
    for (const Step& step : stepsOf(app.engine)) {
        if (!step.numbered) ui::gap(10);
        const Box row = ui::reserve(0, 30);
        const ui::Touch touch = ui::control(step.name, row);
        const bool current = step.name == shown;
        if (current || touch.hovered) ui::fill(row, theme().accent.withAlpha(current ? .14f : .06f), ui::rounding);
        const bool ready = step.tabs.front().obstacle(app.engine).empty();
        const Colour ink = current ? theme().accent : ready ? theme().text : theme().muted;
        const Box mark{row.left + 10, row.top + 4, row.left + 32, row.bottom - 4};
        if (step.numbered) {
            ui::outline(mark, current ? theme().accent : theme().border, 11);
            ui::drawText(mark, std::to_string(++number), Font::Small, ink, Align::Centre);
        }
        ui::drawText({mark.right + 10, row.top, row.right, row.bottom}, step.name, current ? Font::Strong : Font::Body,
                     ink);
        if (touch.pressed) app.view.go(step.name);
        ui::gap(-6);
    }
}

/// Draws the error at the top of `box`, where scrolling cannot hide it, and returns its height.
float drawError(App& app, Box box) {
    const std::string error = app.view.problem.empty() ? app.engine.state().error.value_or("") : app.view.problem;
    if (error.empty()) return 0;
    const float height =
        std::min(box.height() / 2, ui::wrappedHeight(error, Font::Body, box.width() - 2 * margin) + 66);
    box.bottom = box.top + height;
    ui::fill(box, theme().danger.withAlpha(.11f));
    ui::fill({box.left, box.top, box.left + 3, box.bottom}, theme().danger);
    ui::region("error", box, {margin, 12}, [&] {
        ui::paragraph(error);
        const bool dismissed = ui::button("Dismiss");
        if (placeShown(app).step.name != "Data") {
            ui::sameLine();
            offerSample(app);
        }
        if (!dismissed) return;
        const std::optional<std::string>& refusal = app.engine.state().error;
        if (refusal && error.ends_with(*refusal)) app.engine.send(Command("dismiss_error"));
        app.view.problem.clear();
    });
    return height;
}

void drawCentre(App& app) {
    if (!app.engine.input().exists()) return welcomePanel(app);
    if (lessonPanel(app)) return;
    const Tab tab = placeShown(app).tab;
    const bool ownCentre = tab.centre != nullptr && tab.obstacle(app.engine).empty();
    (ownCentre ? tab.centre : mapPanel)(app);
}

void drawSide(App& app, Box box) {
    box.top += drawError(app, box);
    box.top += offerSavedWork(app, box, margin);
    const auto [step, tab, next] = placeShown(app);
    const Box footer{box.left, box.bottom - footerHeight(app), box.right, box.bottom};
    const ui::IdScope scope(step.name);
    ui::region("panel", {box.left, box.top, box.right, footer.top}, {margin, 14}, [&] {
        ui::title(step.name);
        ui::Texts names;
        for (const Tab& other : step.tabs) names.emplace_back(other.name);
        if (const auto chosen =
                names.size() > 1 ? ui::tabs(names, placeOf(names, std::string(tab.name))) : std::nullopt)
            app.view.go(step.name, names[*chosen]);
        const ui::IdScope inTab(tab.name);
        const std::string_view obstacle = tab.obstacle(app.engine);
        if (obstacle.empty())
            tab.panel(app);
        else
            ui::note(obstacle);
        // A panel is short while its results are recomputed, as after a rename. That must not scroll it to the top.
        if (ImGui::GetScrollY() > 0 && (app.engine.busy() || app.engine.waiting())) {
            ui::moveTo({box.left + margin, footer.top - 15});
            ui::reserve(1, 1);
        }
    });
    if (footer.height() == 0) return;
    ui::fill({footer.left, footer.top, footer.right, footer.top + 1}, theme().rule);
    ui::region("footer", footer, {margin, 12}, [&] { footerPanel(app); });
}

}  // namespace

void drawApp(App& app) {
    if (ImGui::GetFrameCount() == 1)
        emscripten_set_keydown_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, &app, true, onHistoryKey);
    followFormerName(app.view);
    followGroupEdits(app);
    const auto [width, height] = ImGui::GetIO().DisplaySize;
    const float side = width - std::round(std::clamp(width * .37f, 340.f, 640.f));
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({width, height});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::Begin("Cellproof", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar();

    // The rest keeps the colour that the frame was cleared to. Filling it again is slow without a graphics card.
    ui::fill({0, 0, width, headerHeight}, theme().chrome);
    ui::fill({0, headerHeight, stepsWidth, height}, theme().chrome);
    ui::fill({0, headerHeight - 1, width, headerHeight}, theme().rule);
    for (const float edge : {stepsWidth, side}) ui::fill({edge - 1, headerHeight, edge, height}, theme().rule);

    drawHeader(app, {0, 0, width, headerHeight});
    ui::region("steps", {0, headerHeight, stepsWidth, height}, {10, 12}, [&] { drawSteps(app); });
    ui::region("centre", {stepsWidth, headerHeight, side - 1, height}, {margin, 14}, [&] { drawCentre(app); });
    drawSide(app, {side, headerHeight, width, height});
    ImGui::End();
    if (std::exchange(app.forgetView, false)) app.view = {};
}

}  // namespace cellproof::viewer
