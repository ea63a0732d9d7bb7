#pragma once

#include <deque>
#include <optional>

#include "viewer/widgets/screen.hpp"

namespace cellproof::viewer::ui {

/// What the engine is doing that can still change the screen.
struct Pending {
    bool commands = false;  // Sent, and not yet part of the state.
    bool answers = false;
    bool job = false;
};

/// Gives each press to the control that the user saw. ImGui alone loses it if the control moves, is disabled or is
/// missing in any frame before the release, as it is whenever news comes from the engine.
class Presses {
public:
    /// Call these between frames, because they read the last frame's layout.
    void pointerDown(Spot spot);
    void pointerUp(Spot spot);
    void cancelPointer() { aim_.reset(); }

    void keyPressed(unsigned control) { due_.push_back(control); }
    /// What is pressed next may use the text, so it waits until the engine has taken that in.
    void textEntered();

    void beginFrame(Pending pending);
    /// Whether the pointer went down on another control, whose place this one may have taken.
    bool aimedElsewhere(unsigned control) const { return aim_ && aim_->id != control; }
    /// Whether this control is pressed now.
    bool take(unsigned control);
    /// Returns whether another press can have its turn in the next frame.
    bool finishFrame(Pending pending);

private:
    std::optional<ShownControl> aim_;
    std::deque<unsigned> due_;
    bool textOnItsWay_ = false;
    bool offering_ = false;  // The first of `due_`, in this frame.
    bool taken_ = false;
};

Presses& presses();

}  // namespace cellproof::viewer::ui
