#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "figure/map_names.hpp"
#include "viewer/map/point_cloud.hpp"
#include "viewer/map/shading.hpp"

namespace cellproof::viewer {

/// Where a map looks, relative to the extent of its cells: a map that is still converging stays in view.
struct Camera {
    float zoom = 1;
    Spot pan;  // As a share of the longer side of the extent.
};

/// One map of the cells with its legend: pan, zoom, hover and highlight. Any number can be on screen.
class MapView {
public:
    Camera camera;
    std::string shown;     // The query of the map on screen, which stays until the chosen one arrives.
    std::string caption;   // Tells it from a map beside it, in a download's title and name.
    bool forming = false;  // The cells still move, so names would be placed again and again.
    Values marked;         // If set, the cells with a 0 here are faint.
    /// If set, a drag draws a lasso, and this gets its outline in the map's coordinates.
    std::function<void(const std::vector<Spot>&)> onLasso;
    /// If set, this gets the cell that is clicked, or nothing for a click beside the cells.
    std::function<void(std::optional<int> cell)> onClick;

    /// Both are cheap when nothing changed, so they are called in every frame.
    void setPositions(const Values& positions);
    void setColouring(const Colouring& colouring, const Values& values);

    /// Fills `box`. Maps in one region need an IdScope each.
    void draw(Box box);
    /// The same without legend and names. Returns whether it was clicked rather than dragged.
    bool drawSmall(Box box);

    int cells() const { return positions_ ? positions_->size() / 2 : 0; }

private:
    struct Projection;

    Projection project(Box box) const;
    bool steer(Box box);
    void followLasso(Box box);
    void drawLasso(Box box) const;
    void drawCells(Box plot, std::optional<int> highlighted);
    std::vector<Colour> cellColours(std::optional<int> highlighted) const;
    Figure download(Box plot) const;
    void offerDownload(Box plot) const;
    void recolour(std::optional<int> highlighted);
    void placeClusterNames(Box box);
    void drawClusterNames(Box box);
    std::optional<int> cellAtPointer(Box box) const;
    void drawHover(Box box) const;
    float longerSide() const;
    Spot position(int cell) const { return {(*positions_)[2 * cell], (*positions_)[2 * cell + 1]}; }

    PointCloud cloud_;
    Values positions_;
    Box extent_;
    Shading shading_;
    NamePlacing names_;
    Box namedBox_;  // Where the map was, and looked, when the names were placed.
    Camera namedCamera_;
    std::optional<int> pinned_;
    std::optional<int> highlighted_;
    Values markedInCloud_;
    std::vector<Spot> lasso_;
    bool coloursStale_ = false;
    bool namesStale_ = false;
};

}  // namespace cellproof::viewer
