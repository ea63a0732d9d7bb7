#pragma once

#include <span>
#include <vector>

#include "base/partition.hpp"
#include "base/random.hpp"
#include "base/task.hpp"
#include "embed/graph.hpp"

namespace cellproof {

struct LeidenOptions {
    double resolution = 1;     // Higher gives more clusters.
    int iterations = 2;        // Each starts from the result of the last.
    double randomness = 0.01;  // Of the refinement, in units of edge weight. Above 0.
    Seed seed;
};

struct LeidenResult {
    Partition partition;    // Every cluster is connected.
    double modularity = 0;  // At the resolution of the run.

    bool operator==(const LeidenResult&) const = default;
};

/// The Leiden algorithm (Traag, Waltman and van Eck 2019), from singletons, once for each of `runs`.
/// Runs go in parallel, as many at a time as fit a memory budget, and none affects another.
std::vector<LeidenResult> leiden(const Graph& graph, std::span<const LeidenOptions> runs, const Task& task);

/// The share of the edge weight inside clusters, less `resolution` times the share that chance would put there.
double modularity(const Graph& graph, const Partition& partition, double resolution);

}  // namespace cellproof
