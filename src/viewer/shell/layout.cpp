#include <algorithm>
#include <cmath>

#include "viewer/map/map.hpp"
#include "viewer/map/select.hpp"
#include "viewer/shell/frame_parts.hpp"
#include "viewer/shell/steps.hpp"
#include "viewer/steps/blind/blind.hpp"
#include "viewer/steps/data/data.hpp"
#include "viewer/steps/data/saved_work.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/exports.hpp"
#include "viewer/widgets/keyboard.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

constexpr float headerHeight = 48;
constexpr float stepColumnWidth = 156;

constexpr float dividerHeight = 32;

/// How a phone's height is divided.
struct PhoneSplit {
    enum Shown { Figure, Both, Panel } shown = Both;
};

struct Layout {
    Box steps, centre, side;
    Box divider;              // Between the centre and the panel, on a phone.
    bool stepsAsBar = false;  // Above the rest, which leaves a narrow window its whole width.
    bool stacked = false;     // The centre is above the panel.
    float margin = pageMargin;
};

Layout layoutOf(const App& app, float width, float height) {
    Layout layout{.stepsAsBar = width < 1100, .stacked = width < 900 && height > width};
    if (width < 600) layout.margin = 10;
    layout.steps = layout.stepsAsBar ? Box{0, headerHeight, width, headerHeight + stepBarHeight(app, width - 16) + 8}
                                     : Box{0, headerHeight, stepColumnWidth, height};
    const Box rest = layout.stepsAsBar ? Box{0, layout.steps.bottom, width, height}
                                       : Box{stepColumnWidth, headerHeight, width, height};
    layout.centre = layout.side = rest;
    if (layout.stacked && width < 600 && app.engine.state().input) {
        // The panel keeps room for its tabs, and for an error.
        const bool hasError = !app.view.problem.empty() || app.engine.state().error;
        const float heights[] = {rest.height() - dividerHeight - (hasError ? 240 : 56) - footerHeight(app, false),
                                 std::round(rest.height() * .56f), 0};
        layout.centre.bottom = rest.top + heights[app.view.of<PhoneSplit>().shown];
        layout.side.top = layout.centre.bottom + dividerHeight;
        layout.divider = {0, layout.centre.bottom, width, layout.side.top};
    } else if (layout.stacked) {
        layout.centre.bottom = layout.side.top = std::round(rest.top + rest.height() * .58f);
    } else {
        layout.centre.right = layout.side.left = width - std::round(std::clamp(width * .34f, 320.f, 600.f));
    }
    return layout;
}

void drawDivider(App& app, Box box) {
    PhoneSplit::Shown& shown = app.view.of<PhoneSplit>().shown;
    const ui::Theme& theme = ui::theme();
    ui::fill(box, theme.chrome);
    ui::fill({box.left, box.top, box.right, box.top + 1}, theme.rule);
    float left = box.left;
    for (const auto& [label, part] :
         {std::pair{"Figure", PhoneSplit::Figure}, {"Both", PhoneSplit::Both}, {"Details", PhoneSplit::Panel}}) {
        const Box button{left, box.top, left + box.width() / 3, box.bottom};
        left = button.right;
        if (ui::control(label, button).pressed) shown = part;
        ui::drawText(button, label, part == shown ? ui::Font::SmallStrong : ui::Font::Small,
                     part == shown ? theme.accent : theme.muted, Align::Centre);
    }
}

void drawCentre(App& app) {
    if (!app.engine.state().input) return welcomePanel(app);
    if (lessonPanel(app)) return;
    const Tab tab = placeShown(app).tab;
    const bool ownCentre = tab.centre != nullptr && tab.obstacle(app.engine).empty() && !app.view.selecting;
    (ownCentre ? tab.centre : mapPanel)(app);
}

void drawStep(App& app, bool withTitle) {
    const auto [step, tab, next] = placeShown(app);
    const Box top = ui::nextBox(0, 30);
    ui::landing(std::string(step.name) + " step", {top.left, top.top, top.left + 2, top.bottom});
    if (withTitle) ui::title(step.name);
    ui::Texts names;
    for (const Tab& other : step.tabs) names.emplace_back(other.name);
    if (names.size() > 1) {
        if (const auto chosen = ui::tabs(names, placeOf(names, std::string(tab.name))))
            app.view.go(step.name, names[*chosen]);
    }
    const ui::IdScope scope(tab.name);
    const std::string_view obstacle = tab.obstacle(app.engine);
    obstacle.empty() ? tab.panel(app) : ui::note(obstacle);
}

void drawSide(App& app, const Layout& layout, bool takesFocus) {
    Box box = layout.side;
    box.top += drawError(app, box);
    box.top += offerSavedWork(app, box, layout.margin);
    const bool withNext = !layout.stepsAsBar && !app.view.selecting;
    const Box footer{box.left, box.bottom - footerHeight(app, withNext), box.right, box.bottom};
    // Drawn first, so that Tab reaches it before a long panel.
    if (footer.height() > 0) {
        ui::fill({footer.left, footer.top, footer.right, footer.top + 1}, ui::theme().rule);
        const bool ledOn = !placeShown(app).next.empty();
        ui::region("footer", footer, {layout.margin, 12}, [&] { footerPanel(app, withNext); });
        // The last step has no “Next” to keep the focus.
        takesFocus |= ledOn && placeShown(app).next.empty() && ImGui::GetIO().NavVisible;
    }
    const ui::IdScope scope(app.view.selecting ? "Select" : placeShown(app).step.name);
    ui::region("panel", {box.left, box.top, box.right, footer.top}, {layout.margin, 14}, [&] {
        if (takesFocus) ui::focusNextControl();
        app.view.selecting ? selectPanel(app) : drawStep(app, !layout.stepsAsBar);
        // A panel is short while its results are recomputed, as after a rename. That must not scroll it to the top.
        if (ImGui::GetScrollY() > 0 && (app.engine.busy() || app.engine.waiting())) {
            ui::moveTo({box.left + layout.margin, footer.top - 15});
            ui::reserve(1, 1);
        }
    });
}

}  // namespace

void drawApp(App& app) {
    ui::setShownStudy(app.engine.state());
    followFormerName(app.view);
    announceDiscardedFreeze(app);
    const auto [width, height] = ImGui::GetIO().DisplaySize;
    const Layout layout = layoutOf(app, width, height);
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({width, height});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::Begin("Cellproof", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar();

    // The rest keeps the colour that the frame was cleared to. Filling it again is slow without a graphics card.
    ui::fill({0, 0, width, headerHeight}, ui::theme().chrome);
    ui::fill(layout.steps, ui::theme().chrome);
    for (const Box part : {layout.steps, layout.centre, layout.side}) {
        ui::fill({part.left, part.top - 1, part.right, part.top}, ui::theme().rule);
        ui::fill({part.left - 1, part.top, part.left, part.bottom}, ui::theme().rule);
    }

    // This is also the order of the Tab key. Undo comes last, where a lost focus never lands.
    bool stepByKeyboard = false;
    ui::region("steps", layout.steps, layout.stepsAsBar ? Spot{8, 4} : Spot{10, 12},
               [&] { stepByKeyboard = (layout.stepsAsBar ? drawStepBar : drawStepColumn)(app); });
    drawSide(app, layout, stepByKeyboard);
    if (layout.divider.height() > 0)
        ui::region("divider", layout.divider, {}, [&] { drawDivider(app, layout.divider); });
    if (layout.centre.height() > 0)
        ui::region("centre", layout.centre, {layout.margin, layout.margin * .7f}, [&] { drawCentre(app); });
    ui::region("header", {0, 0, width, headerHeight}, {},
               [&] { drawHeader(app, {0, 0, width, headerHeight}, width < 600 ? 50 : stepColumnWidth + pageMargin); });
    ImGui::End();
    if (std::exchange(app.forgetView, false)) app.view = {};
}

}  // namespace cellproof::viewer
