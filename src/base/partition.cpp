#include "base/partition.hpp"

#include <algorithm>

#include "base/select.hpp"

namespace cellproof {

Partition numberBySize(std::span<const int> groupOf) {
    const int groups = groupOf.empty() ? 0 : std::ranges::max(groupOf) + 1;
    std::vector<int> sizes(groups);
    std::vector<int> order;
    for (const int group : groupOf) {
        if (group != unassigned && sizes[group]++ == 0) order.push_back(group);
    }
    std::ranges::stable_sort(order, [&](int a, int b) { return sizes[a] > sizes[b]; });

    Partition partition;
    std::vector<int> number(groups);
    for (const int group : order) {
        number[group] = partition.clusters();
        partition.sizes.push_back(sizes[group]);
    }
    std::vector<int> clusterOf(groupOf.size());
    std::ranges::transform(groupOf, clusterOf.begin(),
                           [&](int group) { return group == unassigned ? unassigned : number[group]; });
    partition.clusterOf = ClusterNumbers(clusterOf);
    return partition;
}

Partition Partition::among(std::span<const int> chosen) const {
    return {ClusterNumbers(selectFrom(clusterOf, chosen)), sizes};
}

}  // namespace cellproof
