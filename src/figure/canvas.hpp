#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "figure/colour.hpp"
#include "figure/geometry.hpp"

namespace cellproof {

/// The colours that a figure takes from its surroundings.
struct Inks {
    Colour paper;
    Colour text;
    Colour muted;
    Colour rule;
    Colour accent;
};

enum class Align { Left, Centre, Right };

struct Lettering {
    Colour colour;
    Align align = Align::Left;
    bool bold = false;
};

/// A part of a figure that answers to the pointer.
struct Hotspot {
    Box box;
    std::string tip;
    std::string action;  // What a click chooses, such as "k = 4". Empty if it cannot be clicked.
    int value = 0;       // Reported when it is clicked.
};

/// What figures are drawn on. All text has one size.
class Canvas {
public:
    static constexpr float lineHeight = 18;

    virtual ~Canvas() = default;
    virtual const Inks& inks() const = 0;
    virtual void line(std::span<const Spot> path, Colour colour, float thickness) = 0;
    virtual void rectangle(Box box, Colour fill) = 0;
    virtual void circle(Spot centre, float radius, Colour fill) = 0;
    /// `anchor` is at half the height of the line.
    virtual void text(Spot anchor, std::string_view text, Lettering lettering) = 0;
    virtual float textWidth(std::string_view text, bool bold) const = 0;
    /// Returns whether the pointer or the keyboard's focus is on it.
    virtual bool hotspot(const Hotspot& hotspot) = 0;
};

/// A figure holds its own data, and fills a box of any width on any canvas.
struct Figure {
    std::string title;
    float height = 0;
    std::function<void(Canvas&, Box)> draw;
};

/// Cuts `text` between characters and ends it with "…", if `widthOf` finds it wider than `width`.
std::string shortened(std::string_view text, float width, const std::function<float(std::string_view)>& widthOf);
std::string shortened(std::string_view text, float width, const Canvas& canvas, bool bold = false);

}  // namespace cellproof
