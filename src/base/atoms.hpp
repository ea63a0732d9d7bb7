#pragma once

#include <span>
#include <vector>

namespace cellproof {

/// Sets of cells that no grouping so far separates. Work for all those groupings can be done once for each.
struct Atoms {
    explicit Atoms(int cells);

    /// Each group is −1 or more.
    void splitBy(std::span<const int> groupOf);

    std::vector<int> atomOf;    // By cell. They are numbered as they first come.
    std::vector<int> examples;  // The first cell of each.
};

}  // namespace cellproof
