#pragma once

#include "io/format.hpp"

namespace cellproof {

/// The Format of a MatrixMarket file with a barcode table and a gene table, as Cell Ranger, STARsolo, kallisto
/// and Parse write them.
std::vector<Candidate> findCellRangerSamples(std::span<const StoredFile* const> files);

}  // namespace cellproof
