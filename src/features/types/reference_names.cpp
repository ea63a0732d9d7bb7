#include "features/types/types.hpp"

namespace cellproof {
namespace {

/// `cells` has the cluster's cells with each label, and last those with none.
model::Names::Cluster commonestLabel(const Texts& labels, const std::vector<int>& cells, int size) {
    const std::vector<int> order = placesSortedBy(cells.size(), [&](int label) { return -cells[label]; });
    const auto nameOf = [&](int label) { return label < std::ssize(labels) ? labels[label] : unresolvedName; };
    Texts shares;
    for (const int label : order) {
        if (cells[label] > 0) shares.push_back(shareText(1.0 * cells[label] / size) + " " + inQuotes(nameOf(label)));
    }
    model::Names::Cluster cluster{nameOf(order[0]), "", "By the reference, its cells are " + listOf(shares, 4) + "."};
    if (order[0] < std::ssize(labels)) cluster.confidence = 1.0 * cells[order[0]] / size;
    if (cells[order[1]] > 0) cluster.runnerUp = nameOf(order[1]);
    return cluster;
}

}  // namespace

std::vector<std::vector<model::Names::Cluster>> namesByReference(const ReferenceLabels& reference,
                                                                 std::span<const Partition* const> partitions) {
    const int none = static_cast<int>(reference.labels.size());
    return listFrom(partitions, [&](const Partition* partition) {
        std::vector<std::vector<int>> cells(partition->clusters(), std::vector<int>(none + 1));
        for (int cell = 0; cell < partition->cells(); ++cell) {
            const int cluster = partition->clusterOf[cell], label = reference.cells.labelOf[cell];
            if (cluster != unassigned) ++cells[cluster][label == unassigned ? none : label];
        }
        return listFrom(allPlaces(cells.size()), [&](int cluster) {
            return commonestLabel(reference.labels, cells[cluster], partition->sizes[cluster]);
        });
    });
}

}  // namespace cellproof
