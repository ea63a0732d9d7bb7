#pragma once

#include <optional>
#include <string>
#include <vector>

#include "figure/geometry.hpp"

struct ImGuiWindow;

namespace cellproof::viewer::ui {

struct ShownControl {
    std::string label;
    Box box;
    bool enabled = true;
    bool visible = true;  // False if it is scrolled out of view.
    unsigned id = 0;
    ImGuiWindow* window = nullptr;
};

/// What the last frame drew, for the keyboard, touch and `window.cellproof.screen()`.
struct Screen {
    std::vector<std::string> texts;
    std::vector<ShownControl> controls;
    std::optional<std::size_t> focusFrom;    // The control that is to get the focus.
    std::optional<std::size_t> lastTabStop;  // Tab passes over the controls after it.
    std::vector<Box> surfaces;               // Where a finger drags and pinches, and never scrolls.
};

/// The region or list that the last frame drew there, or null.
ImGuiWindow* frontWindowAt(Spot spot);

inline Screen& screen() {
    static Screen drawn;
    return drawn;
}

}  // namespace cellproof::viewer::ui
