#pragma once

#include <array>

#include "score/contingency.hpp"

namespace cellproof {

/// Tubes × k-means clusters at k = 10 for the 94,655 cells of Zheng et al. 2017, as published by Q. Hussain.
inline constexpr std::array<std::array<int, 10>, 10> publishedCounts{{
    {4, 7, 0, 10073, 0, 0, 0, 0, 0, 1},
    {2, 0, 34, 16, 1, 2423, 1, 0, 0, 135},
    {0, 75, 11, 373, 6, 715, 2735, 2709, 2318, 290},
    {8227, 37, 2921, 0, 1, 0, 13, 1, 4, 9},
    {4307, 20, 5927, 0, 0, 0, 3, 1, 1, 4},
    {10101, 246, 99, 5, 1, 0, 17, 7, 1, 2},
    {1663, 3792, 4750, 0, 0, 0, 0, 9, 9, 1},
    {0, 73, 55, 0, 8244, 2, 2, 4, 4, 1},
    {83, 7079, 2724, 0, 323, 0, 0, 0, 0, 0},
    {89, 11775, 80, 5, 3, 0, 0, 0, 0, 1},
}};

inline constexpr std::array<int, 10> byTube{0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
inline constexpr std::array<int, 10> byLineage{0, 1, 2, 3, 3, 3, 3, 4, 5, 5};

inline Contingency publishedTable(const std::array<int, 10>& labelOfTube) {
    Contingency table(labelOfTube.back() + 1, 10);
    for (int tube = 0; tube < 10; ++tube) {
        for (int cluster = 0; cluster < 10; ++cluster) {
            table.at(labelOfTube[tube], cluster) += publishedCounts[tube][cluster];
        }
    }
    return table;
}

}  // namespace cellproof
