#pragma once

#include <compare>
#include <span>
#include <vector>

#include "base/points.hpp"
#include "base/random.hpp"
#include "base/task.hpp"

namespace cellproof {

/// Ordered by distance, and then by number.
struct Neighbour {
    float squaredDistance = 0;
    int point = 0;

    auto operator<=>(const Neighbour&) const = default;
};

/// The `k` nearest other points of each point, nearest first.
struct Neighbours {
    int points = 0;
    int k = 0;
    std::vector<Neighbour> lists;
    bool exact = true;
    double recall = 1;  // The share of true neighbours found, for a sample of the points.

    Neighbours() = default;
    Neighbours(int points, int k) : points(points), k(k), lists(static_cast<std::size_t>(points) * k) {}

    std::span<Neighbour> of(int point) { return std::span(lists).subspan(static_cast<std::size_t>(point) * k, k); }
    std::span<const Neighbour> of(int point) const {
        return std::span(lists).subspan(static_cast<std::size_t>(point) * k, k);
    }

    bool operator==(const Neighbours&) const = default;
};

struct NeighbourOptions {
    int k = 14;            // Without the point itself. All other points, if there are fewer.
    int exactUpTo = 8192;  // More points are searched approximately.
    double recall = 0.98;  // The approximate search widens until a sample reaches this, or its effort is spent.
    Seed seed;
};

/// By Euclidean distance. NeighbourDescent is the approximate search.
Neighbours nearestNeighbours(const Points& points, const NeighbourOptions& options, const Task& task);

}  // namespace cellproof
