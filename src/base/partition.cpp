#include "base/partition.hpp"

#include <algorithm>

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
    partition.clusterOf.reserve(groupOf.size());
    for (const int group : groupOf) partition.clusterOf.push_back(group == unassigned ? unassigned : number[group]);
    return partition;
}

}  // namespace cellproof
