#pragma once

#include "io/opened_sample.hpp"

namespace cellproof {

/// Sets the sample's `genes` and `geneOfFeature` from its features. Throws InputError if none is a gene.
void findGenes(OpenedSample& sample, std::span<const OpenedSample> earlier);

}  // namespace cellproof
