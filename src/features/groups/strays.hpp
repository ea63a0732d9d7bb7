#pragma once

#include "base/partition.hpp"
#include "embed/graph.hpp"

namespace cellproof {

/// The cells that an edit would leave behind as scraps, because the cells or the clusters have changed since it was
/// made. `taken` are the edit's cells, and `late` those that were set aside at the time. If it took `wholeClusters`,
/// the small rest of a cluster is stray too.
std::vector<int> straysOf(const Partition& before, std::span<const int> taken, std::span<const int> late,
                          bool wholeClusters);

/// Gives each stray the cluster to which it has most links. One that no link leads to keeps its own.
void joinNeighbours(std::vector<int>& clusterOf, std::vector<int> strays, const Graph& graph);

}  // namespace cellproof
