#pragma once

#include <optional>
#include <string>
#include <vector>

#include "figure/canvas.hpp"

namespace cellproof {

struct MapKeyEntry {
    std::string name;
    Colour colour;
};

/// A short text on the map, such as a cluster's number.
struct MapTag {
    std::string text;
    Spot place;  // In the map's coordinates.
};

struct MapRamp {
    std::vector<Colour> colours;  // From low to high. None if the colours are categories.
    std::string low;
    std::string high;
};

struct MapPlot {
    std::string title;
    std::vector<float> positions;  // x and y of each cell, interleaved. y grows upwards.
    std::vector<Colour> colours;   // One for each cell. Translucent cells go behind the others.
    std::vector<MapKeyEntry> legend;
    std::vector<MapTag> tags;  // One that would cover an earlier one is left out.
    MapRamp ramp;
    std::optional<Box> window;  // The part in view, with `top` the least y. All cells if empty.
    float aspect = .75f;        // The plot's height, as a share of its width.
    /// Of the cells in a square this many pixels wide, only the one in front is drawn. That bounds the file's size.
    float grain = 2;
};

/// The cells with their legend. `width` is that given to `figureSvg`, and decides the height.
Figure mapFigure(MapPlot plot, float width);

}  // namespace cellproof
