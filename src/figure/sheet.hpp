#pragma once

#include <string>
#include <string_view>

#include "figure/canvas.hpp"
#include "figure/print_text.hpp"

namespace cellproof {

constexpr float pointsInPixel = 7 / printFontSize;
constexpr float millimetresInPixel = pointsInPixel * 25.4f / 72;

/// The widths that journals ask for, in millimetres.
constexpr int oneColumn = 85, columnAndAHalf = 114, twoColumns = 174;

/// What the files of figures share: light inks, Helvetica, and a title above the figure and its caption below.
class Sheet : public Canvas {
public:
    const Inks& inks() const override;
    float textWidth(std::string_view text, bool bold) const override { return estimatedTextWidth(text, bold); }
    bool hotspot(const Hotspot& /*hotspot*/) override { return false; }

    void line(std::span<const Spot> path, Colour colour, float thickness) final;
    void rectangle(Box box, Colour fill) final;
    void band(std::span<const Spot> one, std::span<const Spot> other, Colour fill) final;
    void circle(Spot centre, float radius, Colour fill) final;
    void text(Spot anchor, std::string_view text, Lettering lettering) final;

    /// Returns the sheet's height. Both are in pixels.
    float print(const Figure& figure, float width);

protected:
    enum class Shape { None, Area, Band, Line, Dot };

    /// Consecutive shapes with the same paint share one path, which keeps maps and heatmaps small.
    struct Paint {
        Shape shape = Shape::None;
        Colour colour;
        float thickness = 0;

        bool filled() const { return shape == Shape::Area || shape == Shape::Band; }
        bool operator==(const Paint&) const = default;
    };

    // All places are finite.
    virtual void openPath(Paint paint) = 0;
    virtual void closePath(Paint paint) = 0;
    virtual void addCorner(Spot spot, bool first) = 0;
    virtual void addBox(Box box) = 0;
    virtual void addDot(Spot centre) = 0;
    virtual void addText(Spot onBaseline, std::string_view text, Lettering lettering) = 0;

    /// Adds to the body, with at most `places` decimals.
    void write(float number, int places, std::string_view after);

    std::string body_;

private:
    void paintWith(Paint paint);
    float printWrapped(std::string_view words, Box box, Lettering lettering);

    Paint open_;
};

/// With at most `places` decimals, which are 3 at the most.
std::string shortNumber(float number, int places = 2);

}  // namespace cellproof
