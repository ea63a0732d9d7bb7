#pragma once

#include <functional>
#include <string_view>

#include "viewer/widgets/theme.hpp"

/// What widgets are made of. Text goes straight to the draw list, so `%` and `##` in it mean nothing.
namespace cellproof::viewer::ui {

float textWidth(std::string_view text, Font font = Font::Body);
float wrappedHeight(std::string_view text, Font font, float width);

/// One line, centred vertically in `box` and shortened to fit it. Returns whether it was shortened.
bool drawText(Box box, std::string_view text, Font font, Colour colour, Align align = Align::Left);
void drawWrapped(Spot corner, float width, std::string_view text, Font font, Colour colour);
void fill(Box box, Colour colour, float radius = 0);
void outline(Box box, Colour colour, float radius = rounding);
void drawDot(Spot centre, float radius, Colour colour);
void drawTick(Spot centre, Colour colour);

float availableWidth();
/// Where the next widget would go. A `width` of 0 is all that is available.
Box nextBox(float width, float height);
/// Takes that place in the layout.
Box reserve(float width, float height);
void moveTo(Spot corner);

struct Touch {
    bool pressed = false;
    bool hovered = false;
    bool focused = false;  // By the keyboard.
};

/// Makes `box` answer to mouse and keyboard, and lists it on the screen record. Labels must differ within an IdScope.
Touch control(std::string_view label, Box box, bool enabled = true);
bool pointerIn(Box box);
void tooltip(std::string_view text);

class IdScope {
public:
    explicit IdScope(std::string_view name) { ImGui::PushID(name.data(), name.data() + name.size()); }
    explicit IdScope(int index) { ImGui::PushID(index); }
    IdScope(const IdScope&) = delete;
    ~IdScope() { ImGui::PopID(); }
};

/// While it lasts, Tab stops only at the first control. The arrow keys lead to the others.
class OneTabStop {
public:
    OneTabStop();
    OneTabStop(const OneTabStop&) = delete;
    ~OneTabStop();
};

/// Lays out `content` inside `box`, with a scroll bar if it is too long.
void region(const char* name, Box box, Spot padding, const std::function<void()>& content);

}  // namespace cellproof::viewer::ui
