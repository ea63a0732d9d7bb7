#pragma once

#include <array>
#include <optional>
#include <vector>

#include "figure/canvas.hpp"

namespace cellproof {

struct TreeSplit {
    std::optional<int> parent;   // An earlier split.
    std::array<int, 2> sides{};  // Their cells.
    int genes = 0;
};

/// A row for each split, under the one that it continues. `splits` are depth first. A click reports the index.
Figure splitTreeFigure(std::vector<TreeSplit> splits, std::optional<int> selected);

}  // namespace cellproof
