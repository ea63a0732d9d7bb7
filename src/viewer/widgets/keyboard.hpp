#pragma once

#include <string>

#include "figure/geometry.hpp"

namespace cellproof::viewer::ui {

/// Gives the keyboard's focus to the next control that is drawn.
void focusNextControl();

/// A stop for the focus at which Enter does nothing, and which a screen reader announces.
void landing(const std::string& label, Box box);

/// What ImGui's own keyboard navigation lacks.
class Keyboard {
public:
    /// Call it once all controls of the frame are drawn.
    void finishFrame();

private:
    Spot lastFocus_;
    std::string announced_;
};

}  // namespace cellproof::viewer::ui
