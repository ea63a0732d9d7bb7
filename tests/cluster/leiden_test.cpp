#include "cluster/leiden.hpp"

#include <gtest/gtest.h>

#include <map>
#include <numeric>

#include "base/error.hpp"
#include "cluster/leiden_steps.hpp"
#include "support/reference.hpp"

namespace cellproof {
namespace {

using Links = std::map<std::pair<int, int>, float>;

Graph graphOf(int nodes, const Links& links) {
    std::vector<std::map<int, float>> rows(nodes);
    for (const auto& [ends, weight] : links) rows[ends.first][ends.second] = rows[ends.second][ends.first] = weight;
    Graph graph;
    for (const auto& row : rows) {
        for (const auto& [to, weight] : row) graph.edges.push_back({to, weight});
        graph.starts.push_back(static_cast<int>(graph.edges.size()));
    }
    return graph;
}

Graph randomGraph(int nodes, int edges, Seed seed) {
    Random random(seed);
    Links links;
    for (int edge = 0; edge < edges; ++edge) {
        const int from = random.below(nodes), to = random.below(nodes);
        if (from != to) links[std::minmax(from, to)] = static_cast<float>(0.01 + random.uniform());
    }
    return graphOf(nodes, links);
}

LeidenResult runOne(const Graph& graph, const LeidenOptions& options) {
    return leiden(graph, std::span(&options, 1), Task()).front();
}

/// The definition, pair by pair.
double naiveModularity(const Graph& graph, const std::vector<int>& clusterOf, double resolution) {
    const int nodes = graph.nodes();
    std::vector weights(nodes, std::vector<double>(nodes));
    std::vector<double> strengths(nodes);
    for (int node = 0; node < nodes; ++node) {
        for (const Edge& edge : graph.edgesOf(node)) strengths[node] += weights[node][edge.to] = edge.weight;
    }
    const double total = std::accumulate(strengths.begin(), strengths.end(), 0.0);
    double sum = 0;
    for (int a = 0; a < nodes; ++a) {
        for (int b = 0; b < nodes; ++b) {
            if (clusterOf[a] == clusterOf[b]) sum += weights[a][b] - resolution * strengths[a] * strengths[b] / total;
        }
    }
    return sum / total;
}

bool allConnected(const Graph& graph, const Partition& partition) {
    return numberBySize(connectedParts(graph, partition.clusterOf.list())) == partition;
}

TEST(Leiden, SeparatesTwoTrianglesAndLeavesALoneNodeAlone) {
    const Graph graph =
        graphOf(7, {{{0, 1}, 1}, {{0, 2}, 1}, {{1, 2}, 1}, {{2, 3}, 1}, {{3, 4}, 1}, {{3, 5}, 1}, {{4, 5}, 1}});
    const LeidenResult result = runOne(graph, {});
    EXPECT_EQ(result.partition.clusterOf.list(), (std::vector{0, 0, 0, 1, 1, 1, 2}));
    EXPECT_DOUBLE_EQ(result.modularity, 6.0 / 7 - 0.5);
    EXPECT_EQ(runOne(graph, {.resolution = 0.01}).partition.sizes, (std::vector{6, 1}));
    EXPECT_EQ(runOne(graph, {.resolution = 20}).partition.clusters(), 7);
}

TEST(Leiden, TakesAGraphWithoutEdges) {
    const LeidenResult result = runOne(graphOf(3, {}), {});
    EXPECT_EQ(result.partition.clusters(), 3);
    EXPECT_EQ(result.modularity, 0);
}

TEST(Leiden, FindsThePiecesOfABrokenCluster) {
    const Graph path = graphOf(4, {{{0, 1}, 1}, {{1, 2}, 1}, {{2, 3}, 1}});
    EXPECT_EQ(connectedParts(path, std::vector{0, 1, 0, 0}), (std::vector{0, 1, 2, 2}));
}

TEST(Leiden, GivesConnectedClustersThatMoreIterationsNeverWorsen) {
    for (std::uint64_t trial = 0; trial < 60; ++trial) {
        const Graph graph = randomGraph(80, 40 + 8 * static_cast<int>(trial), {trial});
        LeidenOptions options{.resolution = 0.2 + 0.4 * static_cast<double>(trial % 7), .seed = {trial}};
        const LeidenResult result = runOne(graph, options);
        EXPECT_TRUE(allConnected(graph, result.partition)) << trial;
        EXPECT_NEAR(result.modularity, naiveModularity(graph, result.partition.clusterOf.list(), options.resolution),
                    1e-9);
        options.iterations = 5;
        EXPECT_GE(runOne(graph, options).modularity, result.modularity - 1e-9) << trial;
    }
}

TEST(Leiden, EndsWhereNoSingleMoveHelps) {
    const Graph graph = randomGraph(40, 120, {1});
    const LeidenResult result = runOne(graph, {.iterations = 30});
    for (int node = 0; node < graph.nodes(); ++node) {
        std::vector<int> moved = result.partition.clusterOf.list();
        for (moved[node] = 0; moved[node] <= result.partition.clusters(); ++moved[node]) {
            EXPECT_LE(naiveModularity(graph, moved, 1), result.modularity + 1e-6);
        }
    }
}

TEST(Leiden, DependsOnTheSeedButNotOnThreadsOrOtherRuns) {
    const Graph graph = randomGraph(600, 3000, {2});
    std::vector<LeidenOptions> runs(7);
    for (std::uint64_t run = 0; run < runs.size(); ++run) runs[run].seed = {run};
    const std::vector<LeidenResult> results = leiden(graph, runs, Task(1));
    EXPECT_EQ(leiden(graph, runs, Task(3)), results);
    EXPECT_EQ(runOne(graph, runs[4]), results[4]);
    EXPECT_NE(results[0], results[1]);
}

TEST(Leiden, CanBeCancelled) {
    Task task(2, [&](double share) {
        if (share > 0) task.cancel();
    });
    EXPECT_THROW(leiden(randomGraph(100, 400, {3}), std::vector<LeidenOptions>(9), task), Cancelled);
}

TEST(Leiden, ReachesTheModularityOfIgraph) {
    const Reference reference("leiden");
    const std::vector<int> from = reference.integers("from"), to = reference.integers("to");
    const std::vector<double> weights = reference.numbers("weights");
    Links links;
    for (int edge = 0; edge < std::ssize(from); ++edge)
        links[{from[edge], to[edge]}] = static_cast<float>(weights[edge]);
    const Partition last = numberBySize(reference.integers("last_labels"));
    const Graph graph = graphOf(last.cells(), links);
    EXPECT_NEAR(modularity(graph, last, 2), reference.number("sweep/19/modularity"), 1e-6);

    double sum = 0;
    for (int i = 0; i < reference.size("sweep"); ++i) {
        const std::string setting = "sweep/" + std::to_string(i);
        const LeidenResult result = runOne(graph, {.resolution = reference.number(setting + "/resolution")});
        const double ratio = result.modularity / reference.number(setting + "/modularity");
        EXPECT_GE(ratio, 0.985) << setting;
        EXPECT_TRUE(allConnected(graph, result.partition)) << setting;
        sum += ratio;
    }
    EXPECT_GE(sum / reference.size("sweep"), 0.995);
}

}  // namespace
}  // namespace cellproof
