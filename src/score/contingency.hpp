#pragma once

#include <span>
#include <vector>

#include "base/annotation.hpp"
#include "base/partition.hpp"

namespace cellproof {

/// How many cells have each label and each cluster. Every score is a function of such a table.
class Contingency {
public:
    Contingency(int labels, int clusters) : labels_(labels), clusters_(clusters), counts_(labels * clusters) {}

    int labels() const { return labels_; }
    int clusters() const { return clusters_; }

    int& at(int label, int cluster) { return counts_[label * clusters_ + cluster]; }
    int at(int label, int cluster) const { return counts_[label * clusters_ + cluster]; }
    std::span<const int> row(int label) const { return std::span(counts_).subspan(label * clusters_, clusters_); }

    int cells() const;
    std::vector<int> labelSizes() const;
    std::vector<int> clusterSizes() const;

    /// These rows, in this order.
    Contingency selectLabels(std::span<const int> labels) const;

private:
    int labels_;
    int clusters_;
    std::vector<int> counts_;
};

/// Scores count the cells in no cluster, if there are any, as one more group, the last.
int groupsIn(const Partition& partition);
inline int groupOf(const Partition& partition, int cell) {
    return partition.clusterOf[cell] == unassigned ? partition.clusters() : partition.clusterOf[cell];
}

/// Cells without a label are left out.
Contingency tabulate(const Annotation& labels, const Partition& partition);

/// The clusters of `rows` stand for the labels.
Contingency tabulate(const Partition& rows, const Partition& columns);

}  // namespace cellproof
