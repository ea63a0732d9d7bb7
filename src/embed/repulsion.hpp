#pragma once

#include <span>
#include <vector>

#include "base/task.hpp"

namespace cellproof {

/// Sums over all pairs of points on a map, of t-SNE's kernel w = 1 / (1 + distance²).
struct Repulsion {
    std::vector<float> forces;  // For each point, x and y of the sum of w² × (itself − other).
    double kernelSum = 0;       // Over ordered pairs of different points.
};

/// An order of the points in which each half, each quarter and so on is compact. `positions` interleaves x and y.
std::vector<int> compactOrder(std::span<const float> positions);

/// Barnes and Hut's (1986) sums, on the tree that halves `order`. A group counts as one mass if its diagonal is below
/// `angle` times its distance, so 0 is exact. Any order is as accurate, and a compact one is fast.
Repulsion repulsion(std::span<const float> positions, std::span<const int> order, float angle, const Task& task);

}  // namespace cellproof
