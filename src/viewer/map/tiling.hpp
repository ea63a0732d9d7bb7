#pragma once

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "figure/geometry.hpp"

namespace cellproof::viewer {

/// A grid of small maps. The sizes include the gap after a tile.
struct Tiling {
    int columns = 1;
    float width = 0;
    float height = 0;
};

/// Takes the number of columns that gives the largest square maps below their headings.
inline Tiling tileMaps(Box area, int tiles, std::initializer_list<int> columnChoices, float heading, float gap) {
    const auto rowsFor = [&](int columns) { return std::ceil(static_cast<float>(tiles) / columns); };
    const auto side = [&](int columns) {
        return std::min(area.width() / columns, area.height() / rowsFor(columns) - heading);
    };
    const int columns = std::ranges::max(columnChoices, {}, side);
    return {columns, std::floor((area.width() + gap) / columns), std::floor((area.height() + gap) / rowsFor(columns))};
}

}  // namespace cellproof::viewer
