#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "cluster/grid.hpp"
#include "cluster/lanes.hpp"

namespace cellproof {

/// Measures sixteen grid points, one to a SIMD lane, against every centre.
class GridTile {
public:
    static constexpr int size = 16;

    GridTile(const GridPoints& points, int centres);

    /// `members` points to `size` row numbers.
    void measure(const int* members, const GridPoints& centres);

    int nearest(int lane) const { return nearest_[lane]; }

    /// How many grid steps further away the second nearest centre is.
    float lead(int lane) const { return lead_[lane]; }

    int squared(int lane, int centre) const { return squared_[centre][lane / 4][lane % 4]; }

    /// At least the `squared` of any centre that is at most `steps` further away than the nearest.
    int squaredReach(int lane, float steps) const;

private:
    void gather(const int* members);
    template <int Count>
    void measureCentres(const GridPoints& centres, int first);
    void rank(int centres);

    const GridPoints& points_;
    std::vector<Square> columns_;  // One for each word of a row.
    std::vector<Square> squared_;  // The squared distances to each centre.
    std::array<int, size> nearest_{};
    std::array<float, size> distance_{};
    std::array<float, size> lead_{};
};

}  // namespace cellproof
