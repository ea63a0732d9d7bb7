#pragma once

#include <string>
#include <vector>

#include "figure/colour.hpp"
#include "figure/geometry.hpp"

namespace cellproof {

/// Values beyond the ends get the ends' colours.
struct ColourScale {
    std::string title;
    float low = 0;
    float high = 1;
    bool diverging = false;
    bool logarithmic = false;

    float shareOf(float value) const;
    Colour colourAt(float share) const;
};

/// Genes × cells, in the order in which they are shown.
struct HeatmapMatrix {
    int rows = 0;
    int columns = 0;
    std::vector<float> values;  // By row.
    ColourScale scale;

    float at(int row, int column) const { return values[std::size_t(row) * columns + column]; }
    /// A window is a box in columns and rows. This one holds all.
    Box whole() const { return {0, 0, float(columns), float(rows)}; }
};

struct HeatmapImage {
    Box window;  // What the pixels cover.
    int width = 0;
    int height = 0;
    std::vector<Colour> pixels;  // RGBA, from the top row.
};

/// The columns and rows that `window` touches, with a pixel for each value. Where that would be more than `widest` or
/// `tallest`, a pixel has the colour of the mean of its values.
HeatmapImage heatmapImage(const HeatmapMatrix& matrix, Box window, int widest, int tallest);

/// Where a part of the matrix lies when `window` fills `plot`.
Box placeOnPlot(Box part, Box window, Box plot);

}  // namespace cellproof
