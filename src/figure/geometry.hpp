#pragma once

namespace cellproof {

/// A place in CSS pixels, with y growing downwards.
struct Spot {
    float x = 0;
    float y = 0;
};

struct Box {
    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;

    float width() const { return right - left; }
    float height() const { return bottom - top; }
    Spot centre() const { return {(left + right) / 2, (top + bottom) / 2}; }
    Box inset(float x, float y) const { return {left + x, top + y, right - x, bottom - y}; }
    Box moved(Spot by) const { return {left + by.x, top + by.y, right + by.x, bottom + by.y}; }
    bool contains(Spot spot) const { return spot.x >= left && spot.x < right && spot.y >= top && spot.y < bottom; }
    bool meets(Box other) const {
        return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
    }
    bool operator==(const Box&) const = default;
};

}  // namespace cellproof
