#pragma once

#include "base/task.hpp"
#include "prep/lanczos.hpp"
#include "prep/logged_counts.hpp"

// Two ways to multiply by XᵀX, where X is the logged counts. Each product keeps a copy of `task` for its threads.

namespace cellproof {

/// Builds the genes × genes matrix in one pass over the cells. Best for many cells.
SymmetricProduct explicitGram(const LoggedCounts& logged, const Task& task);

/// Passes over the cells in every product. Best for few cells or very many genes. Keeps up to `cachedBlocks` blocks,
/// and works out the others each time, so `logged` must outlive the product.
SymmetricProduct implicitGram(const LoggedCounts& logged, int cachedBlocks, const Task& task);

}  // namespace cellproof
