#pragma once

#include <imgui.h>

#include <span>

#include "figure/colour.hpp"
#include "figure/geometry.hpp"

namespace cellproof::viewer {

/// Draws cells into a texture of its own, and only when something changed: hovering over a million costs no redraw.
class PointCloud {
public:
    struct Shot {
        int width = 0;  // In device pixels, like `scale` and `diameter`.
        int height = 0;
        float centreX = 0;
        float centreY = 0;
        float scale = 0;
        float diameter = 0;
        Colour background;

        bool operator==(const Shot&) const = default;
    };

    /// Makes the shaders and the palette ahead of the first map, whose frame they would hold up.
    static void prepare();

    PointCloud() = default;
    PointCloud(const PointCloud&) = delete;
    ~PointCloud();

    /// x and y of each cell, interleaved.
    void setPositions(std::span<const float> positions);
    /// One for each cell. Translucent cells go behind the others.
    void setColours(std::span<const Colour> colours);

    /// Whether the context that held the cells is gone. Positions and colours must then be set again.
    bool lost() const;

    /// The texture has its first row at the bottom.
    ImTextureID render(const Shot& shot);

private:
    void upload(int attribute, std::span<const std::byte> bytes);

    unsigned vertexArray_ = 0;
    unsigned buffers_[2] = {};
    unsigned texture_ = 0;
    unsigned framebuffer_ = 0;
    int generation_ = 0;
    bool filled_[2] = {};
    int cells_ = 0;
    bool anyTranslucent_ = false;
    Shot drawn_;
    bool stale_ = true;
};

}  // namespace cellproof::viewer
