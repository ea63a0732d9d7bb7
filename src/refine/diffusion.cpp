#include "refine/diffusion.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "prep/lanczos.hpp"

namespace cellproof {
namespace {

constexpr int walkNodesPerItem = 512;

std::vector<double> weightsAtNodes(const Graph& graph) {
    std::vector<double> sums(graph.nodes());
    for (int node = 0; node < graph.nodes(); ++node) {
        for (const Edge& edge : graph.edgesOf(node)) sums[node] += edge.weight;
    }
    return sums;
}

/// So that the walk does not linger where cells are many.
Graph withoutDensity(Graph graph) {
    const std::vector<double> density = weightsAtNodes(graph);
    for (int node = 0; node < graph.nodes(); ++node) {
        for (int place = graph.starts[node]; place < graph.starts[node + 1]; ++place) {
            Edge& edge = graph.edges[place];
            edge.weight = static_cast<float>(edge.weight / (density[node] * density[edge.to]));
        }
    }
    return graph;
}

/// Each of the first nodes starts a patch, and any other joins the one that reaches it first.
std::vector<int> patchOfEachNode(const Graph& graph, int patches) {
    std::vector<int> patchOf(graph.nodes(), -1), queue(patches);
    std::iota(queue.begin(), queue.end(), 0);
    std::ranges::copy(queue, patchOf.begin());
    for (std::size_t next = 0; next < queue.size(); ++next) {
        for (const Edge& edge : graph.edgesOf(queue[next])) {
            if (patchOf[edge.to] >= 0) continue;
            patchOf[edge.to] = patchOf[queue[next]];
            queue.push_back(edge.to);
        }
    }
    return patchOf;
}

/// The edges within a patch become a loop.
Graph graphOfPatches(const Graph& graph, std::span<const int> patchOf, int patches) {
    std::vector<std::vector<int>> members(patches);
    for (int node = 0; node < graph.nodes(); ++node) members[patchOf[node]].push_back(node);
    Graph coarse;
    std::vector<double> weights(patches);
    for (const std::vector<int>& nodes : members) {
        for (const int node : nodes) {
            for (const Edge& edge : graph.edgesOf(node)) weights[patchOf[edge.to]] += edge.weight;
        }
        for (int patch = 0; patch < patches; ++patch) {
            if (weights[patch] > 0) coarse.edges.push_back({patch, static_cast<float>(weights[patch])});
            weights[patch] = 0;
        }
        coarse.starts.push_back(static_cast<int>(coarse.edges.size()));
    }
    return coarse;
}

Points slowestModes(const Graph& graph, int components, const Task& task) {
    std::vector<double> scale = weightsAtNodes(graph);
    for (double& value : scale) value = 1 / std::sqrt(value);
    // Half of the walk stays put, which leaves no eigenvalue negative.
    const auto product = [&](std::span<const double> vector) {
        std::vector<double> scaled(vector.size()), result(vector.size());
        std::ranges::transform(vector, scale, scaled.begin(), std::multiplies());
        task.quiet().forEachBlock(graph.nodes(), walkNodesPerItem, [&](int begin, int end, int) {
            for (int node = begin; node < end; ++node) {
                double sum = 0;
                for (const auto [to, weight] : graph.edgesOf(node)) sum += weight * scaled[to];
                result[node] = (vector[node] + scale[node] * sum) / 2;
            }
        });
        return result;
    };
    constexpr double noise = 1e-10;
    const std::vector<Eigenpair> pairs = largestEigenpairs(
        product, {.size = graph.nodes(), .wanted = std::min(components + 1, graph.nodes()), .noise = noise}, task);
    Points modes(graph.nodes(), components);
    for (int mode = 1; mode < std::ssize(pairs); ++mode) {
        const double value = 2 * pairs[mode].value - 1;
        const double weight = value / std::max(1 - value, noise);
        for (int node = 0; node < graph.nodes(); ++node)
            modes.row(node)[mode - 1] = static_cast<float>(weight * scale[node] * pairs[mode].vector[node]);
    }
    return modes;
}

Points afterOneStep(const Graph& graph, const Points& points, const Task& task) {
    Points next(points.count(), points.dimensions());
    task.forEachBlock(graph.nodes(), walkNodesPerItem, [&](int begin, int end, int) {
        for (int node = begin; node < end; ++node) {
            float total = 0;
            for (const auto [to, weight] : graph.edgesOf(node)) {
                total += weight;
                for (int i = 0; i < points.stride(); ++i) next.row(node)[i] += weight * points.row(to)[i];
            }
            for (int i = 0; i < points.stride(); ++i) next.row(node)[i] /= total;
        }
    });
    return next;
}

}  // namespace

Points diffusionCoordinates(const Graph& graph, const DiffusionOptions& options, const Task& task) {
    constexpr int smoothings = 4;  // A patch is about two steps wide.
    const Graph walk = withoutDensity(graph);
    if (walk.nodes() <= options.exactUpTo) return slowestModes(walk, options.components, task);
    const std::vector<int> patchOf = patchOfEachNode(walk, options.exactUpTo);
    Points modes =
        slowestModes(graphOfPatches(walk, patchOf, options.exactUpTo), options.components, task).select(patchOf);
    for (int step = 0; step < smoothings; ++step) modes = afterOneStep(walk, modes, task.quiet());
    return modes;
}

}  // namespace cellproof
