#pragma once

#include "io/format.hpp"

namespace cellproof {

/// Counts in text tables: dense, long, HTSeq, featureCounts and BD Rhapsody.
std::vector<Candidate> findCountTables(std::span<const StoredFile* const> files);

}  // namespace cellproof
