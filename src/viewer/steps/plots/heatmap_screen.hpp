#pragma once

#include "plots/cell_heatmap.hpp"

namespace cellproof::viewer {

/// A heatmap that can be zoomed, moved and pointed at.
class HeatmapScreen {
public:
    HeatmapScreen() = default;
    HeatmapScreen(const HeatmapScreen&) = delete;
    ~HeatmapScreen();

    /// Shows all of it. Needed whenever the heatmap is another.
    void reset(const HeatmapFigure& figure);
    /// Fills the panel down to `bottom`.
    void draw(const plots::CellHeatmap& heatmap, const Figure& heading, float bottom);

private:
    void steer(const HeatmapFigure& figure, Box box, Box plot);
    void drawMatrix(const HeatmapFigure& figure, Box plot);
    void drawHover(const HeatmapFigure& figure, Box box, Box plot) const;

    Box window_;

    /// What the texture was made for.
    struct Shot {
        Box window;
        int width = 0;
        int height = 0;
        bool operator==(const Shot&) const = default;
    };
    Shot shot_;
    Box covered_;
    unsigned texture_ = 0;
    int generation_ = 0;  // Of the context that holds the texture.
};

}  // namespace cellproof::viewer
