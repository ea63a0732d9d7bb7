#include "score/contingency.hpp"

#include <algorithm>

namespace cellproof {

std::vector<int> Contingency::labelSizes() const {
    std::vector<int> sizes(labels_);
    for (int label = 0; label < labels_; ++label) {
        for (const int count : row(label)) sizes[label] += count;
    }
    return sizes;
}

std::vector<int> Contingency::clusterSizes() const {
    std::vector<int> sizes(clusters_);
    for (int label = 0; label < labels_; ++label) {
        for (int cluster = 0; cluster < clusters_; ++cluster) sizes[cluster] += at(label, cluster);
    }
    return sizes;
}

Contingency tabulate(const Annotation& labels, const Partition& partition) {
    const bool hasNoise = std::ranges::count(partition.clusterOf, unassigned) > 0;
    Contingency table(static_cast<int>(labels.levels.size()), partition.clusters() + (hasNoise ? 1 : 0));
    for (int cell = 0; cell < partition.cells(); ++cell) {
        const int label = labels.levelOf[cell];
        const int cluster = partition.clusterOf[cell];
        if (label != unassigned) ++table.at(label, cluster == unassigned ? partition.clusters() : cluster);
    }
    return table;
}

}  // namespace cellproof
