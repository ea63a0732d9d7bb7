#pragma once

#include <string>
#include <vector>

#include "markers/wilcoxon.hpp"
#include "study/stage.hpp"

namespace cellproof {

inline constexpr int fewestReclusteredCells = 20;

/// Some cells, clustered as if they were a study of their own.
struct Reclustering {
    std::vector<int> cells;  // Ascending places in `Cells`. The rest is in their order.
    Partition subtypes;      // Empty if the cells do not differ.
    int genes = 0;
    int components = 0;
    std::vector<float> map;                    // A UMAP, with x and y interleaved.
    std::vector<std::vector<Marker>> markers;  // The best of each subtype, against the other subtypes.
    std::vector<std::string> notes;
};

/// Chooses genes, components and neighbours afresh, by the plan's settings, and runs Leiden. Recent results are
/// remembered, so that a later edit, or an undo, does not repeat the work.
Reclustering recluster(const Study& study, const std::vector<int>& cells, double resolution, const Task& task);

}  // namespace cellproof
