#pragma once

#include <vector>

#include "base/partition.hpp"
#include "base/points.hpp"
#include "base/task.hpp"

namespace cellproof {

/// Correlation distance is 1 − Pearson's r, and 1 where r is undefined.
enum class Distance { euclidean, manhattan, chebyshev, correlation };
enum class Linkage { single, complete, average, ward };

/// As in SciPy: with n points, a child below n is a point, and child n + i is merge i.
struct Merge {
    int left = 0;
    int right = 0;
    double height = 0;
    int size = 0;

    bool operator==(const Merge&) const = default;
};

/// n − 1 merges by ascending height.
using Dendrogram = std::vector<Merge>;

/// Every distance is held in memory, so more points are refused.
inline constexpr int mostLinkedPoints = 15000;

Dendrogram linkPoints(const Points& points, Linkage linkage, Distance distance, const Task& task);

/// Cuts until `clusters` groups have at least `minSize` points. Points in smaller groups are unassigned.
Partition cutDendrogram(const Dendrogram& dendrogram, int clusters, int minSize = 1);

/// The points from left to right.
std::vector<int> leafOrder(const Dendrogram& dendrogram);

}  // namespace cellproof
