#pragma once

#include <span>
#include <vector>

#include "base/random.hpp"
#include "embed/graph.hpp"

/// The phases of the Leiden algorithm. A grouping gives each node a number below the number of nodes.
namespace cellproof {

/// The cells' graph, or one whose nodes are groups of cells.
struct LeidenLevel {
    const Graph& graph;
    std::span<const double> strengths;  // The summed weighted degree of each node's cells.
    double penalty = 0;                 // Two nodes in one cluster cost this times the product of their strengths.
};

/// Moves each node to its best cluster, and then revisits only the neighbours of those that moved.
void moveNodes(const LeidenLevel& level, std::vector<int>& clusterOf, Random& random);

/// Divides each cluster into well-connected parts, by merging single nodes at random, better merges more likely.
std::vector<int> refineClusters(const LeidenLevel& level, std::span<const int> clusterOf, double randomness,
                                Random& random);

/// The connected pieces of each cluster.
std::vector<int> connectedParts(const Graph& graph, std::span<const int> clusterOf);

/// Numbers the groups from 0 without gaps, and returns how many there are.
int closeGaps(std::vector<int>& groupOf);

/// The graph between parts, which are numbered without gaps. A node's edges are in no particular order. It takes
/// over the memory of `spare`.
Graph mergeNodes(const Graph& graph, std::span<const int> partOf, int parts, Graph spare = {});

}  // namespace cellproof
