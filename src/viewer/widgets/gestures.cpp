#include "viewer/widgets/gestures.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

#include "viewer/widgets/presses.hpp"
#include "viewer/widgets/screen.hpp"

namespace cellproof::viewer::ui {
namespace {

constexpr float widestTap = 8;
constexpr float zoomOfWheelStep = 1.25f;

void pointAt(Spot spot) {
    ImGui::GetIO().AddMouseSourceEvent(ImGuiMouseSource_TouchScreen);
    ImGui::GetIO().AddMousePosEvent(spot.x, spot.y);
}

void holdButton(bool down) {
    ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, down);
}

bool onSurface(Spot spot) {
    return ImGui::GetCurrentContext()->OpenPopupStack.empty() &&
           std::ranges::any_of(screen().surfaces, [&](Box box) { return box.contains(spot); });
}

/// Null if nothing scrolls there, and on a scroll bar, which is dragged.
ImGuiWindow* scrollingWindowAt(Spot spot) {
    ImGuiWindow* front = frontWindowAt(spot);
    while (front != nullptr && !front->ScrollbarY)
        front = (front->Flags & ImGuiWindowFlags_ChildWindow) != 0 ? front->ParentWindow : nullptr;
    return front != nullptr && spot.x < front->InnerRect.Max.x ? front : nullptr;
}

}  // namespace

float Gestures::spread() const {
    return std::max(1.f, std::hypot(fingers_[0].spot.x - fingers_[1].spot.x, fingers_[0].spot.y - fingers_[1].spot.y));
}

void Gestures::press(std::int64_t finger, Spot spot) {
    std::erase_if(fingers_, [&](const Finger& known) { return known.id == finger; });
    fingers_.push_back({finger, spot});
    if (fingers_.size() == 1) {
        gesture_ = Gesture::Undecided;
        start_ = spot;
        return presses().pointerDown(spot);
    }
    presses().cancelPointer();
    if (gesture_ == Gesture::Drag) holdButton(false);
    const Spot middle = Box{fingers_[0].spot.x, fingers_[0].spot.y, spot.x, spot.y}.centre();
    gesture_ = fingers_.size() == 2 && onSurface(middle) ? Gesture::Pinch : Gesture::Over;
    if (gesture_ == Gesture::Pinch) pointAt(middle);
}

void Gestures::decide(Spot spot) {
    const float across = std::abs(spot.x - start_.x), down = std::abs(spot.y - start_.y);
    if (std::hypot(across, down) < widestTap) return;
    // Sideways is for sliders and limits.
    scrolled_ = down > across && !onSurface(start_) ? scrollingWindowAt(start_) : nullptr;
    gesture_ = scrolled_ != nullptr ? Gesture::Scroll : Gesture::Drag;
    if (gesture_ == Gesture::Scroll) {
        scrollAtStart_ = scrolled_->Scroll.y;
        presses().cancelPointer();
        return pointAt({-FLT_MAX, -FLT_MAX});
    }
    pointAt(start_);
    holdButton(true);
}

void Gestures::move(std::int64_t finger, Spot spot) {
    const auto moved = std::ranges::find(fingers_, finger, &Finger::id);
    if (moved == fingers_.end()) return;
    const float before = gesture_ == Gesture::Pinch ? spread() : 0;
    moved->spot = spot;
    if (gesture_ == Gesture::Undecided) decide(spot);
    if (gesture_ == Gesture::Drag) pointAt(spot);
    if (gesture_ == Gesture::Scroll) ImGui::SetScrollY(scrolled_, scrollAtStart_ + start_.y - spot.y);
    if (gesture_ == Gesture::Pinch)
        ImGui::GetIO().AddMouseWheelEvent(0, std::log(spread() / before) / std::log(zoomOfWheelStep));
}

void Gestures::release(std::int64_t finger, Spot spot) {
    presses().pointerUp(gesture_ == Gesture::Undecided ? start_ : spot);
    std::erase_if(fingers_, [&](const Finger& known) { return known.id == finger; });
    if (gesture_ == Gesture::Undecided) {
        pointAt(start_);
        holdButton(true);
    }
    if (gesture_ == Gesture::Undecided || gesture_ == Gesture::Drag) holdButton(false);
    gesture_ = Gesture::Over;
}

}  // namespace cellproof::viewer::ui
