#pragma once

#include <optional>

#include "embed/graph.hpp"

namespace cellproof {

/// Each edge of a graph once, by its lower end and then its higher.
struct EdgeList {
    std::vector<int> lower, higher;
    std::vector<float> weights;
};

EdgeList listEdges(const Graph& graph);

/// Nothing unless `listEdges` could have given the list for that many nodes.
std::optional<Graph> graphOfEdges(const EdgeList& list, int nodes);

}  // namespace cellproof
