#pragma once

#include "base/points.hpp"
#include "base/task.hpp"
#include "embed/graph.hpp"

namespace cellproof {

struct DiffusionOptions {
    int components = 9;    // As in Scanpy, whose ten include the constant one.
    int exactUpTo = 3000;  // A larger graph is solved on this many patches of near nodes, and then smoothed.
};

/// Coordinates whose Euclidean distance is diffusion pseudotime (Haghverdi et al. 2016): the slowest right eigenvectors
/// of a random walk that is corrected for density, each times λ / (1 − λ).
/// The graph is connected and has two nodes or more, in random order.
Points diffusionCoordinates(const Graph& graph, const DiffusionOptions& options, const Task& task);

}  // namespace cellproof
