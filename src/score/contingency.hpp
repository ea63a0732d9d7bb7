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

    std::vector<int> labelSizes() const;
    std::vector<int> clusterSizes() const;

private:
    int labels_;
    int clusters_;
    std::vector<int> counts_;
};

/// Cells without a label are left out. Cells in no cluster, if there are any, form one more, the last.
Contingency tabulate(const Annotation& labels, const Partition& partition);

}  // namespace cellproof
