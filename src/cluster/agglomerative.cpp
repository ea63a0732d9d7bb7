#include "cluster/agglomerative.hpp"

#include <algorithm>

namespace cellproof {

AgglomerativeOptions suggestAgglomerative(const Points& points, int clusters) {
    const int meanSize = points.count() / std::max(clusters, 1);
    return {.clusters = clusters, .minSize = std::max(std::clamp(meanSize / 2, 1, 3), meanSize / 100)};
}

Partition agglomerative(const Points& points, const AgglomerativeOptions& options, const Task& task) {
    if (points.count() == 0) return {};
    return cutDendrogram(linkPoints(points, options.linkage, options.distance, task), options.clusters,
                         options.minSize);
}

}  // namespace cellproof
