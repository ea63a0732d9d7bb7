#pragma once

#include <functional>
#include <string>
#include <vector>

#include "figure/canvas.hpp"

namespace cellproof {

/// What the colours of a scale mean: a title, and below it the bar between its two ends.
struct ColourBar {
    static constexpr float height = 2 * Canvas::lineHeight + 2;

    std::string title;
    std::string low;
    std::string high;

    void draw(Canvas& canvas, Spot corner, const std::function<Colour(float share)>& colourAt) const;
};

/// Named colours, in as many columns as fit without cutting a name.
struct SwatchKey {
    std::vector<std::string> names;
    std::vector<Colour> colours;

    float heightAt(float width) const;
    void draw(Canvas& canvas, Box box) const;
};

}  // namespace cellproof
