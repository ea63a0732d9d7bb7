#pragma once

#include "refine/cluster_trees.hpp"

namespace cellproof {

/// The cells of a tree of clusters, placed by diffusion along it.
class DiffusionAlongTree {
public:
    /// The walk crosses no gap, and leaves out the stray cells that it then cannot reach. Cells are in random order.
    DiffusionAlongTree(const Graph& graph, const Partition& partition, const ClusterTree& tree,
                       std::span<const Border> borders, const Task& task);

    /// Ascending.
    const std::vector<int>& cells() const { return cells_; }
    /// Those of one cluster.
    std::vector<int> cellsIn(int cluster) const;

    /// The quarter of the candidates around which `values`, with one for every cell of the study, are highest.
    std::vector<int> whereHighest(std::vector<int> candidates, std::span<const float> values) const;

    /// The candidate that is furthest from any other cluster: the tip of an end, or the middle of an inner cluster.
    int tipAmong(std::span<const int> candidates) const;

    /// For each of `cells()`, its distance from the root as a share of the greatest.
    std::vector<double> pseudotimeFrom(int root) const;

private:
    int nodeOf(int cell) const;

    std::vector<int> cells_;
    std::vector<int> clusterOfNode_;
    Graph graph_;
    Points coordinates_;
};

}  // namespace cellproof
