#include "cluster/extend.hpp"

#include <vector>

#include "cluster/checks.hpp"
#include "cluster/kd_tree.hpp"

namespace cellproof {

Partition extendPartition(const Points& points, std::span<const int> sample, const Partition& ofSample,
                          const Task& task) {
    requireFinite(points);
    requireAtLeast("The size of the sample", static_cast<int>(sample.size()), 1);
    std::vector<int> groupOf = nearestOf(points.select(sample), points, task);
    // A sampled point may have a duplicate in another cluster.
    for (int i = 0; i < sample.size(); ++i) groupOf[sample[i]] = i;
    for (int& group : groupOf) group = ofSample.clusterOf[group];
    return numberBySize(groupOf);
}

}  // namespace cellproof
