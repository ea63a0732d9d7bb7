#pragma once

#include <span>
#include <vector>

namespace cellproof {

/// For each cluster, the category whose colour it takes. Both partitions have a cluster or −1 for each cell.
/// Pairs of clusters are matched one to one, the largest overlap first. A cluster without a match gets a new category.
std::vector<int> matchedColours(std::span<const float> clusterOf, std::span<const float> reference);

}  // namespace cellproof
