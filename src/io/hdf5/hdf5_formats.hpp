#pragma once

#include "io/format.hpp"

namespace cellproof {

/// 10x .h5, .h5ad and .loom.
std::vector<Candidate> findHdf5Samples(std::span<const StoredFile* const> files);

}  // namespace cellproof
