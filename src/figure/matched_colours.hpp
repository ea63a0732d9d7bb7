#pragma once

#include <span>
#include <string>
#include <vector>

namespace cellproof {

/// For each cluster, the category whose colour it takes. Both partitions have a cluster or −1 for each cell.
/// Pairs of clusters are matched one to one, the largest overlap first. A cluster without a match gets a new category.
std::vector<int> matchedColours(std::span<const float> clusterOf, std::span<const float> reference);

/// Each cluster's category, such that the clusters of one name are shades of the first one's hue.
/// That is its number, unless `hues` has another for each cluster.
std::vector<int> coloursByName(std::span<const std::string> names, std::span<const int> hues = {});

}  // namespace cellproof
