#pragma once

#include <span>
#include <vector>

#include "base/points.hpp"
#include "base/task.hpp"
#include "matrix/count_matrix.hpp"

namespace cellproof {

struct CellMeasures {
    std::vector<double> total;
    std::vector<int> detected;
    std::vector<double> mitochondrialPercent;  // 0 in an empty cell.
    int mitochondrialGenes = 0;                // How many there are.
    std::vector<double> spikeInPercent;        // Of the counts with the spike-ins. Empty if none were taken out.
};

CellMeasures measureCells(const CountMatrix& counts, std::span<const int> mitochondrialGenes, const Task& task);

/// What the technical baseline clusters: log10 total, log10 genes detected and mitochondrial percent, each z-scored.
/// A constant number gives 0. An empty cell counts as having one count in one gene.
Points technicalPoints(const CellMeasures& measures);

}  // namespace cellproof
