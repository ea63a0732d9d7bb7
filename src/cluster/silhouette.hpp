#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/partition.hpp"
#include "base/points.hpp"
#include "base/task.hpp"

namespace cellproof {

/// The mean Euclidean silhouette (Rousseeuw 1987) of each partition of `points` within the sampled rows, from
/// one pass over their distances. Unassigned cells are left out, and a cell alone in its cluster counts as 0.
/// There is no value if the sample has fewer than two clusters, or only clusters of one.
std::vector<std::optional<double>> meanSilhouettes(const Points& points, std::span<const int> sample,
                                                   std::span<const Partition* const> partitions, const Task& task);

}  // namespace cellproof
