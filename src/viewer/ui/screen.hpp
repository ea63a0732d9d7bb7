#pragma once

#include <string>
#include <vector>

#include "figure/geometry.hpp"

namespace cellproof::viewer::ui {

struct ShownControl {
    std::string label;
    Box box;
    bool enabled = true;
    bool visible = true;  // False if it is scrolled out of view.
};

/// What the last frame drew, for `window.cellproof.screen()`.
struct Screen {
    std::vector<std::string> texts;
    std::vector<ShownControl> controls;
};

inline Screen& screen() {
    static Screen drawn;
    return drawn;
}

}  // namespace cellproof::viewer::ui
