#pragma once

#include <span>
#include <vector>

namespace cellproof {

struct Edge {
    int to = 0;
    float weight = 0;

    bool operator==(const Edge&) const = default;
};

/// An undirected graph with positive weights and no loops. An edge is listed at both of its ends, by ascending `to`.
struct Graph {
    std::vector<int> starts{0};
    std::vector<Edge> edges;

    int nodes() const { return static_cast<int>(starts.size()) - 1; }
    std::span<const Edge> edgesOf(int node) const {
        return {edges.data() + starts[node], edges.data() + starts[node + 1]};
    }

    bool operator==(const Graph&) const = default;
};

}  // namespace cellproof
