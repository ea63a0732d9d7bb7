#pragma once

#include <span>
#include <string>
#include <vector>

namespace cellproof {

/// For each cluster, the category whose colour it takes. Both partitions have a cluster or −1 for each cell.
/// Pairs of clusters are matched one to one, the largest overlap first. A cluster without a match gets a new category.
/// `ofReference` has the reference's own categories, if they are not its clusters' numbers.
std::vector<int> matchedColours(std::span<const float> clusterOf, std::span<const float> reference,
                                std::span<const int> ofReference = {});

/// Each cluster's category, such that the clusters of one name are shades of the first one's hue.
std::vector<int> coloursByName(std::span<const std::string> names);

/// A cluster's category in such a list, or its number past the list's end.
inline int categoryOf(int cluster, std::span<const int> categories) {
    return cluster >= 0 && cluster < std::ssize(categories) ? categories[cluster] : cluster;
}

}  // namespace cellproof
