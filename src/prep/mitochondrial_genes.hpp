#pragma once

#include <vector>

#include "matrix/genes.hpp"

namespace cellproof {

/// The genes of the mitochondrial genome, ascending. docs/methods.md lists the spellings that are known.
std::vector<int> findMitochondrialGenes(const Genes& genes);

}  // namespace cellproof
