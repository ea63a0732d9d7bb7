#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cluster/grid.hpp"
#include "cluster/kmeans.hpp"

namespace cellproof {

/// The condensed search for each of `runs`, which share the threads; `grid` is that of `points`. A run has no result
/// if the points make too few different pieces for its k.
std::vector<std::optional<KMeansResult>> searchCondensed(const Points& points, const Grid& grid,
                                                         std::span<const KMeansOptions> runs, const Task& task);

}  // namespace cellproof
