#pragma once

#include "matrix/genes.hpp"

namespace cellproof {

/// The rows that are no genes of the organism, ascending: the ERCC and SIRV mixes, and the repeats of STRT pipelines.
std::vector<int> findSpikeIns(const Genes& genes);

}  // namespace cellproof
