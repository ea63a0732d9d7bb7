#pragma once

#include <string>

#include "figure/geometry.hpp"

namespace cellproof::viewer::ui {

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
