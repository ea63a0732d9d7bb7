#pragma once

#include <imgui.h>

#include <string>

#include "figure/canvas.hpp"
#include "viewer/widgets/fonts.hpp"

namespace cellproof::viewer::ui {

struct Theme : Inks {
    bool dark = false;
    Colour chrome;  // Behind the header and the steps.
    Colour field;   // Behind controls.
    Colour border;
    Colour good;
    Colour warning;
    Colour danger;
};

const Theme& theme();
void useTheme(bool dark);

constexpr float controlHeight = 32;
constexpr float rounding = 6;

inline ImU32 packed(Colour colour) {
    return IM_COL32(colour.red, colour.green, colour.blue, colour.alpha);
}

}  // namespace cellproof::viewer::ui
