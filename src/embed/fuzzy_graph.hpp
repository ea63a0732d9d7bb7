#pragma once

#include "base/task.hpp"
#include "embed/graph.hpp"
#include "embed/neighbours.hpp"

namespace cellproof {

/// UMAP's graph (McInnes, Healy and Melville 2018), which Scanpy calls the connectivities. A point's weights fall
/// from 1 at its nearest neighbour and sum to log2(k + 1); the two directions of an edge join as a + b − ab.
Graph fuzzyGraph(const Neighbours& neighbours, const Task& task);

}  // namespace cellproof
