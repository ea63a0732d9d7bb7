#pragma once

#include <span>
#include <vector>

#include "base/partition.hpp"
#include "base/task.hpp"
#include "matrix/count_matrix.hpp"

namespace cellproof {

/// How one gene differs between a cluster and all other cells.
struct Marker {
    int gene = 0;
    double z = 0;
    double p = 1;          // Two-sided.
    double adjustedP = 1;  // Benjamini–Hochberg, over all genes.
    double logFoldChange = 0;
    double detectedInside = 0;  // Shares of the cells.
    double detectedOutside = 0;
};

/// The rank-sum test of every gene in every cluster of one partition.
struct RankSums {
    struct Tally {
        float z = 0;
        float expression = 0;  // Summed over the cluster's cells.
        float expressionOutside = 0;
        int detected = 0;
    };

    int cells = 0;
    std::vector<int> sizes;
    std::vector<int> detected;                // By gene, over all cells.
    std::vector<std::vector<Tally>> tallies;  // By cluster, then by gene.

    /// Every gene, by descending z.
    std::vector<Marker> markers(int cluster) const;
};

/// Wilcoxon's test as Scanpy does it by default, without a correction for ties. Each gene is ranked once for all
/// partitions, and unassigned cells count as outside. `totals` has each cell's counts over all genes.
/// To compare two selections, pass only their cells, as two clusters.
std::vector<RankSums> wilcoxon(const CountMatrix& counts, std::span<const double> totals,
                               std::span<const Partition* const> partitions, const Task& task);

}  // namespace cellproof
