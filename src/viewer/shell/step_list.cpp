#include "viewer/shell/frame_parts.hpp"
#include "viewer/shell/steps.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer {
namespace {

constexpr float stepRowHeight = 34;

/// Draws the step's button, with a `number` above 0. Returns whether the keyboard pressed it.
bool stepButton(App& app, const Step& step, bool current, Box row, int number, float textLeft) {
    const ui::Theme& theme = ui::theme();
    const ui::Touch touch = ui::control(step.name, row);
    if (current || touch.hovered) ui::fill(row, theme.accent.withAlpha(current ? .14f : .06f), ui::rounding);
    const bool ready = step.tabs.front().obstacle(app.engine).empty();
    const Colour ink = current ? theme.accent : ready ? theme.text : theme.muted;
    if (number > 0) {
        const Box mark{row.left + 10, row.centre().y - 11, row.left + 32, row.centre().y + 11};
        ui::outline(mark, current ? theme.accent : theme.border, 11);
        ui::drawText(mark, std::to_string(number), ui::Font::Small, ink, Align::Centre);
    }
    ui::drawText({row.left + textLeft, row.top, row.right, row.bottom}, step.name,
                 current ? ui::Font::Strong : ui::Font::Body, ink);
    if (touch.pressed) {
        app.view.go(step.name);
        app.view.selecting = false;
    }
    return touch.pressed && touch.focused;
}

/// From the bar's corner, in as many rows as the steps need.
std::vector<Box> stepBarPlaces(const std::vector<Step>& steps, float width) {
    ui::Texts names;
    for (const Step& step : steps) names.emplace_back(step.name);
    return ui::inRows(names, 20, stepRowHeight, width);
}

}  // namespace

bool drawStepColumn(App& app) {
    const std::string_view shown = placeShown(app).step.name;
    bool byKeyboard = false;
    int number = 0;
    for (const Step& step : stepsOf(app.engine)) {
        if (!step.numbered) ui::gap(14);
        byKeyboard |=
            stepButton(app, step, step.name == shown, ui::reserve(0, stepRowHeight), step.numbered ? ++number : 0, 42);
        ui::gap(-6);
    }
    return byKeyboard;
}

float stepBarHeight(const App& app, float width) {
    return stepBarPlaces(stepsOf(app.engine), width).back().bottom;
}

bool drawStepBar(App& app) {
    const std::string_view shown = placeShown(app).step.name;
    const std::vector<Step> steps = stepsOf(app.engine);
    const std::vector<Box> places = stepBarPlaces(steps, ui::availableWidth());
    const Box bar = ui::reserve(0, places.back().bottom);
    bool byKeyboard = false;
    for (std::size_t step = 0; step < steps.size(); ++step)
        byKeyboard |= stepButton(app, steps[step], steps[step].name == shown, ui::movedInto(places[step], bar), 0, 10);
    return byKeyboard;
}

}  // namespace cellproof::viewer
