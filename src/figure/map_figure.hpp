#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "figure/canvas.hpp"
#include "figure/ramp.hpp"

namespace cellproof {

using SharedValues = std::shared_ptr<const std::vector<float>>;

struct MapKeyEntry {
    std::string name;
    Colour colour;
};

struct MapPanel {
    static constexpr int faint = -1, hidden = -2;

    std::string title;
    bool italic = false;
    std::vector<Colour> palette;
    std::vector<std::int16_t> shades;  // For each cell: a place in the palette, `faint` or `hidden`.
    std::optional<RampEnds> ramp;      // If the palette is a colour bar.
    bool highInFront = false;
};

struct MapPlot {
    SharedValues positions;  // x and y of each cell, interleaved. y grows upwards.
    std::string axis;
    std::optional<Box> window;  // The part in view, with `top` the least y. All cells if empty.
    std::vector<MapPanel> panels;
    std::vector<MapKeyEntry> key;
    bool named = false;  // Whether the key's names stand on the map, if it has one panel and they find room.
    std::string unit;
};

/// The least box around the cells, with `top` the least y.
Box extentOfCells(std::span<const float> positions);

/// Of cells that all but cover each other only the one in front is drawn, which bounds a file's size.
Figure mapFigure(MapPlot plot);

}  // namespace cellproof
