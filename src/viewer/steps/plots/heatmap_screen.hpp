#pragma once

#include <string>

#include "figure/heatmap_frame.hpp"
#include "viewer/engine.hpp"
#include "viewer/map/colourings.hpp"

namespace cellproof::viewer {

/// A heatmap that can be zoomed, moved and pointed at.
class HeatmapScreen {
public:
    HeatmapScreen() = default;
    HeatmapScreen(const HeatmapScreen&) = delete;
    ~HeatmapScreen();

    /// Takes the answers to `heatmap/REQUEST` and to its `values`. Cheap while they stay the same.
    void setMatrix(const Json& arrangement, const Values& values, bool zScores);

    /// Bars last for one `draw`, so none outlives its permission to be shown.
    void addBar(const Colouring& colouring, const Values& values);

    void fit() { window_ = figure_.matrix.whole(); }
    /// Fills the panel down to `bottom`.
    void draw(const std::string& title, float bottom);

private:
    void steer(Box box, Box plot);
    void drawMatrix(Box plot);
    void drawHover(Box box, Box plot) const;

    HeatmapFigure figure_;
    std::vector<int> cells_;  // The cell of each column.
    std::string id_;
    Values values_;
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
