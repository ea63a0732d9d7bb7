#pragma once

#include "study/stages/gene_lists.hpp"
#include "study/study.hpp"

namespace cellproof {

/// The genes that /filter/mitochondrial_genes names, or else those that are recognised.
GeneList mitochondrialGenesOf(const Study& study);

/// Says which of the named genes the data lack, and if there are none at all.
void reportMitochondrialGenes(const GeneList& list, std::vector<std::string>& notes);

}  // namespace cellproof
