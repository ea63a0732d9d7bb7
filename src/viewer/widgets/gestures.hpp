#pragma once

#include <cstdint>
#include <vector>

#include "figure/geometry.hpp"

struct ImGuiWindow;

namespace cellproof::viewer::ui {

/// Turns fingers into the mouse that the widgets know: a tap clicks, a drag scrolls or drags, and a pinch is the wheel.
/// Call it between frames, because it reads the last frame's layout.
class Gestures {
public:
    void press(std::int64_t finger, Spot spot);
    void move(std::int64_t finger, Spot spot);
    void release(std::int64_t finger, Spot spot);

private:
    enum class Gesture { Undecided, Drag, Scroll, Pinch, Over };

    struct Finger {
        std::int64_t id = 0;
        Spot spot;
    };

    void decide(Spot spot);
    float spread() const;

    std::vector<Finger> fingers_;
    Gesture gesture_ = Gesture::Over;
    Spot start_;
    ImGuiWindow* scrolled_ = nullptr;  // ImGui never frees a window.
    float scrollAtStart_ = 0;
};

}  // namespace cellproof::viewer::ui
