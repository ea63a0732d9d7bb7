#include "cluster/leiden.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "base/lists.hpp"
#include "cluster/leiden_steps.hpp"

namespace cellproof {
namespace {

constexpr std::size_t mostEdgesHeldTwice = 4 << 20;

std::vector<double> strengthsOfNodes(const Graph& graph) {
    std::vector<double> strengths(graph.nodes());
    for (int node = 0; node < graph.nodes(); ++node) {
        for (const Edge& edge : graph.edgesOf(node)) strengths[node] += edge.weight;
    }
    return strengths;
}

/// One iteration: moves, refines and merges until each cluster is one node. Only connected nodes are ever merged.
std::vector<int> improve(const LeidenLevel& cells, std::vector<int> clusterOf, double randomness, Random& random,
                         Graph& merged, const Task& task) {
    std::vector<int> nodeOfCell = allPlaces(cells.graph.nodes());
    std::vector<double> mergedStrengths;
    for (bool first = true;; first = false) {
        task.report(0);
        const LeidenLevel level = first ? cells : LeidenLevel{merged, mergedStrengths, cells.penalty};
        const int nodes = level.graph.nodes();
        moveNodes(level, clusterOf, random);
        std::vector<int> partOf = refineClusters(level, clusterOf, randomness, random);
        int parts = closeGaps(partOf);
        if (parts == nodes) {
            partOf = connectedParts(level.graph, clusterOf);
            parts = closeGaps(partOf);
        }
        if (parts == nodes) return nodeOfCell;

        std::vector<double> strengths(parts);
        std::vector<int> clusterOfPart(parts);
        for (int node = 0; node < nodes; ++node) {
            strengths[partOf[node]] += level.strengths[node];
            clusterOfPart[partOf[node]] = clusterOf[node];
        }
        for (int& node : nodeOfCell) node = partOf[node];
        // The first merged graphs are nearly as large as that of the cells, so the next one overwrites them.
        if (first || merged.edges.size() > mostEdgesHeldTwice) {
            merged = mergeNodes(cells.graph, nodeOfCell, parts, std::move(merged));
        } else {
            const Graph next = mergeNodes(merged, partOf, parts);
            merged = next;
        }
        mergedStrengths = std::move(strengths);
        clusterOf = std::move(clusterOfPart);
        closeGaps(clusterOf);
    }
}

LeidenResult runOnce(const Graph& graph, std::span<const double> strengths, const LeidenOptions& options, Graph& merged,
                     const Task& task) {
    const double total = std::accumulate(strengths.begin(), strengths.end(), 0.0);
    const LeidenLevel cells{graph, strengths, total > 0 ? options.resolution / total : 0};
    Random random(options.seed);
    std::vector<int> clusterOf = allPlaces(graph.nodes());
    for (int iteration = 0; iteration < options.iterations; ++iteration) {
        clusterOf = improve(cells, std::move(clusterOf), options.randomness, random, merged, task);
    }
    LeidenResult result{numberBySize(clusterOf)};
    result.modularity = modularity(graph, result.partition, options.resolution);
    return result;
}

int runsThatFit(const Graph& graph, int threads) {
    constexpr double budget = 640 << 20;
    // A run holds one or two merged graphs, and a few numbers for each node.
    const std::size_t edges = graph.edges.size() + std::min(graph.edges.size(), mostEdgesHeldTwice);
    const double bytesOfRun = sizeof(Edge) * static_cast<double>(edges) + 60.0 * graph.nodes() + 1;
    return static_cast<int>(std::clamp<double>(budget / bytesOfRun, 1, threads));
}

}  // namespace

std::vector<LeidenResult> leiden(const Graph& graph, std::span<const LeidenOptions> runs, const Task& task) {
    const std::vector<double> strengths = strengthsOfNodes(graph);
    std::vector<LeidenResult> results(runs.size());
    std::atomic<std::size_t> started = 0;
    std::atomic<std::size_t> finished = 0;
    task.quiet().forEach(runsThatFit(graph, task.threads()), [&](std::size_t, int) {
        Graph merged;  // Keeps its memory from run to run, or the heap would fill with holes of nearly its size.
        for (std::size_t run = started++; run < runs.size(); run = started++) {
            results[run] = runOnce(graph, strengths, runs[run], merged, task.quiet());
            task.report(static_cast<double>(++finished) / static_cast<double>(runs.size()));
        }
    });
    return results;
}

double modularity(const Graph& graph, const Partition& partition, double resolution) {
    std::vector<double> strengths(partition.clusters());
    const std::vector<int> clusterOf = partition.clusterOf.list();
    double inside = 0;
    for (int node = 0; node < graph.nodes(); ++node) {
        const int cluster = clusterOf[node];
        double strength = 0;
        for (const Edge& edge : graph.edgesOf(node)) {
            strength += edge.weight;
            inside += clusterOf[edge.to] == cluster ? edge.weight : 0;
        }
        strengths[cluster] += strength;
    }
    const double total = std::accumulate(strengths.begin(), strengths.end(), 0.0);
    const double squares = std::inner_product(strengths.begin(), strengths.end(), strengths.begin(), 0.0);
    return total > 0 ? (inside - resolution * squares / total) / total : 0;
}

}  // namespace cellproof
