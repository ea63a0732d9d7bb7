#pragma once

#include <numeric>
#include <span>
#include <vector>

#include "base/cluster_numbers.hpp"

namespace cellproof {

/// The group of a cell that is in none: noise, or a cell without a label.
inline constexpr int unassigned = -1;

/// A cluster for each cell. Clusters are numbered from 0 by descending size and none is empty, so two
/// partitions with the same groups are equal.
struct Partition {
    ClusterNumbers clusterOf;
    std::vector<int> sizes;

    int cells() const { return clusterOf.size(); }
    int clusters() const { return static_cast<int>(sizes.size()); }
    int unassignedCells() const { return cells() - std::reduce(sizes.begin(), sizes.end()); }

    /// These cells, in clusters that keep their numbers and sizes.
    Partition among(std::span<const int> chosen) const;

    bool operator==(const Partition&) const = default;
};

/// Renumbers any groups by descending size; of two equal groups, the one with the earlier cell comes first.
Partition numberBySize(std::span<const int> groupOf);

}  // namespace cellproof
