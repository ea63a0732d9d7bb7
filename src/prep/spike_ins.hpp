#pragma once

#include "matrix/count_matrix.hpp"
#include "matrix/genes.hpp"

namespace cellproof {

/// The rows that are no genes of the organism, ascending: the ERCC and SIRV mixes, and the repeats of STRT pipelines.
std::vector<int> findSpikeIns(const Genes& genes);

/// The same cells and genes, with no counts in these genes.
CountMatrix withoutGenes(const CountMatrix& counts, std::span<const int> genes);

}  // namespace cellproof
