#include "viewer/widgets/presses.hpp"

#include <imgui_internal.h>

#include <algorithm>

namespace cellproof::viewer::ui {
namespace {

std::optional<ShownControl> controlAt(Spot spot) {
    const ImGuiWindow* window = frontWindowAt(spot);
    if (window == nullptr || !window->InnerClipRect.Contains({spot.x, spot.y})) return {};
    const auto& popups = ImGui::GetCurrentContext()->OpenPopupStack;
    const ImGuiWindow* popup = popups.empty() ? nullptr : popups.back().Window;
    // A click beside an open list only closes it.
    if (popup != nullptr && popup->Active && window != popup) return {};
    for (const ShownControl& control : screen().controls) {
        if (control.enabled && control.window == window && control.box.contains(spot)) return control;
    }
    return {};
}

}  // namespace

Presses& presses() {
    static Presses all;
    return all;
}

void Presses::pointerDown(Spot spot) {
    aim_ = controlAt(spot);
    // The user has given up on a control that has not come back.
    if (!textOnItsWay_) due_.clear();
}

void Presses::pointerUp(Spot spot) {
    if (!aim_) return;
    const std::vector<ShownControl>& controls = screen().controls;
    const auto now = std::ranges::find(controls, aim_->id, &ShownControl::id);
    if (aim_->box.contains(spot) || (now != controls.end() && now->box.contains(spot))) due_.push_back(aim_->id);
    aim_.reset();
}

void Presses::textEntered() {
    textOnItsWay_ = true;
    offering_ = false;
}

void Presses::beginFrame(Pending pending) {
    // On one thread, an engine at work is slow to take anything in, and Cancel must not wait for that.
    if (!pending.commands || pending.job) textOnItsWay_ = false;
    // ImGui takes a tap over several frames, and its later half would close a list that the press had opened.
    offering_ = !textOnItsWay_ && ImGui::GetCurrentContext()->InputEventsQueue.empty();
    taken_ = false;
}

bool Presses::take(unsigned control) {
    if (!offering_ || due_.empty() || due_.front() != control) return false;
    due_.pop_front();
    offering_ = false;
    taken_ = true;
    return true;
}

bool Presses::finishFrame(Pending pending) {
    const bool mayComeBack = pending.commands || pending.answers || pending.job;
    const bool dropped = offering_ && !due_.empty() && (due_.size() > 1 || !mayComeBack);
    if (dropped) due_.pop_front();
    return !due_.empty() && (taken_ || dropped || (textOnItsWay_ && !pending.commands));
}

}  // namespace cellproof::viewer::ui
