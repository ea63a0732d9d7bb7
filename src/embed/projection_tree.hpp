#pragma once

#include <span>
#include <vector>

#include "base/random.hpp"
#include "base/task.hpp"
#include "embed/rounded_points.hpp"

namespace cellproof {

/// An order of the points in which near ones tend to share a leaf.
struct ProjectionTree {
    std::vector<int> order;
    std::vector<int> leafStarts{0};

    int leaves() const { return static_cast<int>(leafStarts.size()) - 1; }
    std::span<const int> leaf(int index) const {
        return {order.data() + leafStarts[index], order.data() + leafStarts[index + 1]};
    }
};

/// Halves the points along the line through two random ones, for as long as each half keeps `leastLeaf` points.
ProjectionTree projectionTree(const RoundedPoints& points, int leastLeaf, Seed seed, const Task& task);

}  // namespace cellproof
