#pragma once

#include <vector>

#include "base/points.hpp"
#include "base/task.hpp"
#include "matrix/count_matrix.hpp"
#include "matrix/genes.hpp"

namespace cellproof {

struct CellMeasures {
    std::vector<double> total;
    std::vector<int> detected;
    std::vector<double> mitochondrialPercent;  // 0 in an empty cell.
    int mitochondrialGenes = 0;                // How many were recognised.
};

/// Knows mitochondrial genes by the prefixes MT-, mt- and mt:, by their worm names, and by their human, mouse and
/// worm ids.
std::vector<int> findMitochondrialGenes(const Genes& genes);

CellMeasures measureCells(const CountMatrix& counts, const Genes& genes, const Task& task);

/// What the technical baseline clusters: log10 total, log10 genes detected and mitochondrial percent, each z-scored.
/// A constant number gives 0. An empty cell counts as having one count in one gene.
Points technicalPoints(const CellMeasures& measures);

}  // namespace cellproof
