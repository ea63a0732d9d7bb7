#pragma once

#include "matrix/count_matrix.hpp"

namespace cellproof {

/// A copy with only these ascending genes, numbered from 0.
CountMatrix selectGenes(const CountMatrix& counts, std::span<const int> genes, const Task& task);

/// A copy in which these genes have no counts.
CountMatrix withoutGenes(const CountMatrix& counts, std::span<const int> genes, const Task& task);

}  // namespace cellproof
