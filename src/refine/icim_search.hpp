#pragma once

#include <span>
#include <vector>

#include "matrix/gene_columns.hpp"
#include "refine/icim.hpp"

namespace cellproof {

/// For each gene, its non-zero values of log2(CPM + 1) in one population, whose cells are numbered from 0.
using IcimColumns = std::vector<std::span<CellValue>>;

/// ICIM's genes for one population: dispersed seeds and their correlated partners, if off in enough cells. Ascending.
std::vector<int> searchIcimGenes(const IcimColumns& columns, int cells, const IcimOptions& options, const Task& task);

}  // namespace cellproof
