#pragma once

#include <string>
#include <vector>

#include "figure/canvas.hpp"
#include "figure/heatmap_image.hpp"

namespace cellproof {

/// A strip above the heatmap, with a category or a measure for each column.
struct HeatmapBar {
    ColourScale scale;                    // With categories, only its title counts.
    std::vector<std::string> categories;  // None for a measure.
    std::vector<float> values;            // NaN where a cell has none.
    std::string missing = "No value";
    std::vector<Colour> colours;  // Of the categories.
};

/// A merge of a dendrogram. Places are in rows or columns, and heights from 0 to 1.
struct TreeLink {
    float firstPlace = 0;
    float firstHeight = 0;
    float secondPlace = 0;
    float secondHeight = 0;
    float height = 0;
};

struct HeatmapFigure {
    HeatmapMatrix matrix;
    std::vector<std::string> genes;
    std::vector<TreeLink> geneTree;
    std::vector<TreeLink> cellTree;
    std::vector<HeatmapBar> bars;
};

/// The part of `box` that is left for the matrix.
Box heatmapPlot(const HeatmapFigure& figure, const Canvas& canvas, Box box);

/// What the trees, bars and legends add to the height of the matrix, by estimated widths of their texts.
float heatmapFrameHeight(const HeatmapFigure& figure, float width);

/// Draws all but the matrix, of which `window` is in view: trees, bars, gene labels and legends.
void drawHeatmapFrame(const HeatmapFigure& figure, Canvas& canvas, Box box, Box window);

/// A line for each bar.
std::string describeColumn(const HeatmapFigure& figure, int column);

}  // namespace cellproof
