#include "embed/affinities.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cellproof {
namespace {

constexpr int rowsPerBlock = 128;

// A smaller share of a point's weight is lost in rounding, and would only cost time.
constexpr double negligibleShare = 1e-9;

/// Bisects for the precision of the Gaussian. Where more neighbours tie for nearest than the perplexity, they share
/// all.
void weighNeighbours(std::span<const Neighbour> nearest, double perplexity, double total, std::span<Edge> edges) {
    const double closest = nearest.front().squaredDistance;
    const double range = nearest.back().squaredDistance - closest;
    double precision = range > 0 ? 8 / range : 1;
    double low = 0;
    double high = INFINITY;
    double sum = 0;
    for (int round = 0; round < 64; ++round) {
        sum = 0;
        double energy = 0;
        for (std::size_t i = 0; i < nearest.size(); ++i) {
            const double exponent = precision * (nearest[i].squaredDistance - closest);
            edges[i] = {nearest[i].point, std::exp(static_cast<float>(-exponent))};
            sum += edges[i].weight;
            energy += edges[i].weight * exponent;
        }
        const double excess = std::log(sum / perplexity) + energy / sum;
        if (std::abs(excess) < 1e-5) break;
        (excess > 0 ? low : high) = precision;
        precision = std::isinf(high) ? 2 * precision : (low + high) / 2;
    }
    for (Edge& edge : edges) {
        const double share = edge.weight / sum;
        edge.weight = share < negligibleShare ? 0 : static_cast<float>(share * total);
    }
}

}  // namespace

Graph affinities(Neighbours neighbours, double perplexity, const Task& task) {
    const int count = neighbours.points;
    const std::size_t k = neighbours.k;
    if (k == 0) return {.starts = std::vector<int>(count + 1)};

    std::vector<Edge> directed(neighbours.lists.size());
    const auto from = [&](int point) { return std::span(directed).subspan(point * k, k); };
    task.part(0, 0.6).forEachBlock(count, rowsPerBlock, [&](int begin, int end, int /*thread*/) {
        for (int point = begin; point < end; ++point) {
            weighNeighbours(neighbours.of(point), perplexity, 0.5 / count, from(point));
            std::ranges::sort(from(point), {}, &Edge::to);
        }
    });
    neighbours = {};

    // Points come in ascending order, so a cursor in each list finds the edge back without a search.
    const auto forEachJoinedEdge = [&](const auto& visit) {
        std::vector<std::size_t> cursors(count);
        for (int point = 0; point < count; ++point) {
            for (const Edge& edge : from(point)) {
                if (edge.weight == 0) continue;
                const auto others = from(edge.to);
                std::size_t& at = cursors[edge.to];
                while (at < k && others[at].to < point) ++at;
                const float back = at < k && others[at].to == point ? others[at].weight : 0;
                visit(point, Edge{edge.to, edge.weight + back});
                if (back == 0) visit(edge.to, Edge{point, edge.weight});
            }
        }
    };
    Graph graph{.starts = std::vector<int>(count + 1)};
    forEachJoinedEdge([&](int point, Edge /*edge*/) { ++graph.starts[point + 1]; });
    std::partial_sum(graph.starts.begin(), graph.starts.end(), graph.starts.begin());
    task.report(0.7);
    graph.edges.resize(graph.starts.back());
    std::vector<int> next = graph.starts;
    forEachJoinedEdge([&](int point, Edge edge) { graph.edges[next[point]++] = edge; });
    task.part(0.8, 1).forEachBlock(count, rowsPerBlock, [&](int begin, int end, int /*thread*/) {
        for (int point = begin; point < end; ++point) {
            std::ranges::sort(graph.edges.begin() + graph.starts[point], graph.edges.begin() + graph.starts[point + 1],
                              {}, &Edge::to);
        }
    });
    return graph;
}

}  // namespace cellproof
