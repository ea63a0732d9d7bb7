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
    bool italic = false;   // For genes' symbols. The screen has no italics.
    bool upright = false;  // Turned to read from bottom to top. `Align::Left` then begins at the anchor and goes up.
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
    /// Fills the strip between two paths of equally many corners, such as the sides of a violin.
    virtual void band(std::span<const Spot> one, std::span<const Spot> other, Colour fill) = 0;
    virtual void circle(Spot centre, float radius, Colour fill) = 0;
    /// `anchor` is at half the height of the line.
    virtual void text(Spot anchor, std::string_view text, Lettering lettering) = 0;
    virtual float textWidth(std::string_view text, bool bold) const = 0;
    /// Returns whether the pointer or the keyboard's focus is on it.
    virtual bool hotspot(const Hotspot& hotspot) = 0;
};

/// A figure holds its own data, and fills a box of any width on any canvas.
struct Figure {
    std::string title;  // Says what is shown, and gives no advice.
    float height = 0;
    std::function<void(Canvas&, Box)> draw;
    std::string name;                      // Of its files, in plain words: "Volcano, B cells". The title if empty.
    std::string caption;                   // Printed below it: what is left out, or what a mark means.
    std::function<std::string()> numbers;  // The numbers behind it, as CSV.
    std::function<float(float width)> heightByWidth;  // Takes the place of `height`, if given.
    bool italicTitle = false;                         // If the title is a gene's symbol.

    float heightAt(float width) const { return heightByWidth ? heightByWidth(width) : height; }
    const std::string& fileName() const { return name.empty() ? title : name; }
};

/// Cuts `text` between characters and ends it with "…", if `widthOf` finds it wider than `width`.
std::string shortened(std::string_view text, float width, const std::function<float(std::string_view)>& widthOf);
std::string shortened(std::string_view text, float width, const Canvas& canvas, bool bold = false);

}  // namespace cellproof
