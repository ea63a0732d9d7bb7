#include "score/contingency.hpp"

#include <algorithm>
#include <numeric>

namespace cellproof {

int Contingency::cells() const {
    return std::reduce(counts_.begin(), counts_.end());
}

Contingency Contingency::selectLabels(std::span<const int> labels) const {
    Contingency selected(static_cast<int>(labels.size()), clusters_);
    for (int i = 0; i < selected.labels_; ++i) std::ranges::copy(row(labels[i]), &selected.at(i, 0));
    return selected;
}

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
    Contingency table(static_cast<int>(labels.levels.size()), groupsIn(partition));
    for (int cell = 0; cell < partition.cells(); ++cell) {
        const int label = labels.levelOf[cell];
        if (label != unassigned) ++table.at(label, groupOf(partition, cell));
    }
    return table;
}

Contingency tabulate(const Partition& rows, const Partition& columns) {
    Contingency table(groupsIn(rows), groupsIn(columns));
    // Copies, which the writes cannot seem to change.
    const ClusterNumbers rowOf = rows.clusterOf, columnOf = columns.clusterOf;
    const int lastRow = groupsIn(rows) - 1, width = groupsIn(columns);
    int* counts = rowOf.size() > 0 ? &table.at(0, 0) : nullptr;
    for (int cell = 0; cell < rowOf.size(); ++cell)
        ++counts[std::min<unsigned>(rowOf[cell], lastRow) * width + std::min<unsigned>(columnOf[cell], width - 1)];
    return table;
}

int groupsIn(const Partition& partition) {
    return partition.clusters() + (partition.unassignedCells() > 0 ? 1 : 0);
}

}  // namespace cellproof
