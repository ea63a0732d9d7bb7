#pragma once

#include "figure/canvas.hpp"
#include "model/summary.hpp"

namespace cellproof::plots {

/// The gaps and gradients between the clusters. `positions` has x and y of each cell, and `clusterOf` its cluster.
Figure bordersOf(const model::Continua& continua, const model::Clustering& clustering, std::span<const Colour> colours,
                 std::span<const float> positions, std::span<const float> clusterOf);

}  // namespace cellproof::plots
