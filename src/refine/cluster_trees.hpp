#pragma once

#include <optional>

#include "refine/borders.hpp"

namespace cellproof {

/// Clusters that gradients join.
struct ClusterTree {
    std::vector<int> clusters;  // Ascending.
    std::vector<Border> edges;
    std::vector<int> trunk;  // The clusters that are neither doubtful nor a small end beside a large neighbour.
    /// It has three clusters in its trunk, and is a path or tree rather than a cloud in which all touch all.
    bool isContinuum = false;

    bool has(int cluster) const;
    std::vector<int> neighboursOf(int cluster) const;
};

/// Joins clusters across gradients, the best linked first. Each cluster is in one tree, and larger clusters come first.
/// A `doubtful` cluster, such as one of doublets, bridges no gap, nor does one that is tiny beside both of its sides.
std::vector<ClusterTree> joinClusters(std::span<const Border> borders, std::span<const int> sizes,
                                      const std::vector<bool>& doubtful);

/// The tree that starts in a cluster which a person says is a start. If that is on no continuum, the person's word
/// carries it over a thin border to one. Nothing if the cluster stands alone.
std::optional<ClusterTree> treeFromRoot(int root, std::span<const ClusterTree> trees, std::span<const Border> borders);

/// The paths away from the root. At a fork, the way that leads to most cells goes on, and each other starts a branch
/// with the fork as its first cluster.
std::vector<std::vector<int>> branchesOf(const ClusterTree& tree, int root, std::span<const int> sizes);

}  // namespace cellproof
