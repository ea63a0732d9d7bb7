#pragma once

#include "io/format.hpp"

namespace cellproof {

/// AnnData and MuData in stores of zarr 2 or 3.
std::vector<Candidate> findZarrSamples(std::span<const StoredFile* const> files);

}  // namespace cellproof
