#include "viewer/widgets/keyboard.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

#include "viewer/host.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/screen.hpp"

namespace cellproof::viewer::ui {
namespace {

bool movesFocus() {
    return std::ranges::any_of(std::initializer_list{ImGuiKey_Tab, ImGuiKey_UpArrow, ImGuiKey_DownArrow,
                                                     ImGuiKey_LeftArrow, ImGuiKey_RightArrow},
                               [](ImGuiKey key) { return ImGui::IsKeyPressed(key); });
}

void giveFocus(const ShownControl& control) {
    ImGui::NavMoveRequestCancel();
    ImGui::SetFocusID(control.id, control.window);
    ImGui::NavRestoreHighlightAfterMove();
}

void focusNearest(const std::vector<const ShownControl*>& controls, Spot spot) {
    const ShownControl* nearest = std::ranges::min(controls, {}, [&](const ShownControl* control) {
        const Spot centre = control->box.centre();
        return std::pair(!control->visible, std::hypot(centre.x - spot.x, centre.y - spot.y));
    });
    giveFocus(*nearest);
}

/// Scrolls the region with the focus, or else the one furthest right. Text has no controls for the focus to visit.
void turnPages() {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    if (!context.OpenPopupStack.empty()) return;
    // Otherwise these keys would move the focus.
    for (const ImGuiKey key : {ImGuiKey_PageUp, ImGuiKey_PageDown}) ImGui::SetKeyOwner(key, ImHashStr("pages"));
    const int pages = ImGui::IsKeyPressed(ImGuiKey_PageDown) - ImGui::IsKeyPressed(ImGuiKey_PageUp);
    if (pages == 0) return;
    const auto scrolls = [](const ImGuiWindow* window) { return window->Active && window->ScrollbarY; };
    ImGuiWindow* window = std::ranges::max(context.Windows, {}, [&](const ImGuiWindow* candidate) {
        return std::tuple(scrolls(candidate), candidate == context.NavWindow, candidate->Pos.x);
    });
    if (scrolls(window)) ImGui::SetScrollY(window, window->Scroll.y + .8f * pages * window->Size.y);
}

}  // namespace

void focusNextControl() {
    screen().focusFrom = screen().controls.size();
}

void landing(const std::string& label, Box box) {
    control(label, box);
}

void Keyboard::finishFrame() {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    turnPages();
    std::vector<const ShownControl*> controls;
    for (const ShownControl& control : screen().controls) {
        if (control.enabled) controls.push_back(&control);
    }
    if (const auto from = screen().focusFrom; from && *from < screen().controls.size())
        giveFocus(screen().controls[*from]);
    const auto focused = std::ranges::find(controls, context.NavId, &ShownControl::id);
    const bool found = focused != controls.end(), inPopup = !context.OpenPopupStack.empty();
    if (found) lastFocus_ = (*focused)->box.centre();
    // A button often goes away when it is pressed. ImGui would have nowhere to go on from.
    if (!found && context.NavId != 0 && !inPopup && !controls.empty() && movesFocus())
        focusNearest(controls, lastFocus_);

    const bool shown = found && !context.NavDisableHighlight;
    const auto is = [&](auto place) { return shown && !inPopup && focused == place ? "true" : "false"; };
    Record focus;
    focus.text("label", shown ? (*focused)->label : "")
        .encoded("first", is(controls.begin()))
        .encoded("last", is(controls.end() - (found ? 1 : 0)));
    if (focus.json() == announced_) return;
    announced_ = focus.json();
    host::call("show_focus", focus);
}

}  // namespace cellproof::viewer::ui
