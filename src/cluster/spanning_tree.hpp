#pragma once

#include <vector>

#include "cluster/links.hpp"

namespace cellproof {

/// A minimum spanning tree by mutual reachability: the larger of two points' distance and the radii within which each
/// has `k` points, itself included. Uses Borůvka's algorithm on a k-d tree.
std::vector<Link> reachabilityTree(const Points& points, int k, const Task& task);

}  // namespace cellproof
