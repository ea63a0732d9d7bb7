#pragma once

#include <span>
#include <string>

#include "base/points.hpp"
#include "study/stages/cells.hpp"

namespace cellproof {

inline constexpr int mostHeatmapGenes = 4000;
inline constexpr int mostHeatmapCells = 4000;
inline constexpr int mostHeatmapValues = 4'000'000;

/// In a query, the names are `z_scores`, `gene_tree` and `cell_tree`.
struct HeatmapRequest {
    std::string partition = "recommended";  // One that has markers.
    std::string genes = "markers";          // Or "selected", or "list".
    int markers = 5;                        // Of each cluster.
    std::string list;                       // Symbols or ids, between spaces, commas, semicolons or quotes.
    bool zScores = true;
    bool geneTree = false;  // Otherwise genes stay as listed.
    bool cellTree = false;  // Otherwise cells are grouped by cluster, the unassigned last.
};

/// A row for each gene, with its expression in as many of the first cells as the limits allow. The cells are shuffled,
/// so those are a uniform sample. z-scores are among those cells, and 0 for a constant gene.
Points heatmapRows(const Cells& cells, std::span<const int> genes, bool zScores);

/// The answer to `heatmap/REQUEST`. It follows from the counts and the partition alone.
Json arrangeHeatmap(const Study& study, const HeatmapRequest& request, const Task& task);

}  // namespace cellproof
