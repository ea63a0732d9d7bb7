#pragma once

#include <optional>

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

    /// Both are cheap when nothing changed, so they are called in every frame.
    void setPositions(const Values& positions);
    void setColouring(const Colouring& colouring, const Values& values);

    /// Fills `box`. Maps in one region need an IdScope each.
    void draw(Box box);

private:
    struct Projection;

    Projection project(Box box) const;
    void steer(Box box);
    void recolour(std::optional<int> highlighted);
    void placeClusterNames();
    void drawClusterNames(Box box, const Projection& projection) const;
    void drawHover(const Projection& projection) const;
    float longerSide() const;
    int cells() const { return positions_->size() / 2; }
    Spot position(int cell) const { return {(*positions_)[2 * cell], (*positions_)[2 * cell + 1]}; }

    PointCloud cloud_;
    Values positions_;
    Box extent_;
    Shading shading_;
    std::vector<Spot> clusterCentres_;
    std::optional<int> pinned_;
    std::optional<int> highlighted_;
    bool changed_ = false;
};

}  // namespace cellproof::viewer
