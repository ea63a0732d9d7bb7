#include "embed/edge_list.hpp"

#include <numeric>
#include <utility>

namespace cellproof {

EdgeList listEdges(const Graph& graph) {
    EdgeList list;
    for (int node = 0; node < graph.nodes(); ++node) {
        for (const auto [to, weight] : graph.edgesOf(node)) {
            if (to < node) continue;
            list.lower.push_back(node);
            list.higher.push_back(to);
            list.weights.push_back(weight);
        }
    }
    return list;
}

std::optional<Graph> graphOfEdges(const EdgeList& list, int nodes) {
    const std::size_t count = list.weights.size();
    if (list.lower.size() != count || list.higher.size() != count) return {};
    Graph graph{std::vector<int>(nodes + 1), std::vector<Edge>(2 * count)};
    std::pair last(0, 0);
    for (std::size_t edge = 0; edge < count; ++edge) {
        const std::pair ends(list.lower[edge], list.higher[edge]);
        if (ends <= last || ends.first >= ends.second || ends.second >= nodes || list.weights[edge] < 0) return {};
        last = ends;
        ++graph.starts[ends.first + 1];
        ++graph.starts[ends.second + 1];
    }
    std::partial_sum(graph.starts.begin(), graph.starts.end(), graph.starts.begin());
    std::vector<int> next = graph.starts;
    for (std::size_t edge = 0; edge < count; ++edge) {
        graph.edges[next[list.lower[edge]]++] = {list.higher[edge], list.weights[edge]};
        graph.edges[next[list.higher[edge]]++] = {list.lower[edge], list.weights[edge]};
    }
    return graph;
}

}  // namespace cellproof
