#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/lists.hpp"
#include "embed/fuzzy_graph.hpp"
#include "refine/gene_trends.hpp"
#include "refine/pseudotime.hpp"
#include "support/examples.hpp"

namespace cellproof {
namespace {

using enum Border::Kind;
using Paths = std::vector<std::vector<int>>;

/// Cluster i is spread evenly over `stretches[i]` of the first axis, with unit noise on all axes.
struct StretchesOfALine {
    Points points;
    Partition partition;
    Graph graph;

    StretchesOfALine(const std::vector<std::array<double, 2>>& stretches, int cellsEach, Seed seed) {
        const auto clusters = static_cast<int>(stretches.size());
        points = blobs(clusters * cellsEach, 8, 1, 0, seed);
        partition = numberBySize(listFrom(allPlaces(points.count()), [&](int cell) { return cell % clusters; }));
        Random random(seed.stream("along"));
        for (int cell = 0; cell < points.count(); ++cell) {
            const auto [from, to] = stretches[partition.clusterOf[cell]];
            points.row(cell)[0] += static_cast<float>(std::lerp(from, to, random.uniform()));
        }
        graph = fuzzyGraph(nearestNeighbours(points, {}, Task()), Task());
    }

    std::vector<Border> borders(int threads = 1) const { return findBorders(points, graph, partition, Task(threads)); }
};

Border gradientBetween(int first, int second, double links = 10) {
    return {{first, second}, gradient, links, 1};
}

Paths continuaAmong(const std::vector<Border>& borders, const std::vector<int>& sizes, int doubtfulOne = -1) {
    std::vector<bool> doubtful(sizes.size());
    if (doubtfulOne >= 0) doubtful[doubtfulOne] = true;
    Paths found;
    for (const ClusterTree& tree : joinClusters(borders, sizes, doubtful)) {
        if (tree.isContinuum) found.push_back(tree.clusters);
    }
    return found;
}

TEST(Borders, TellACutFromAGapAtAnySize) {
    for (const int cells : {80, 300, 900}) {
        const StretchesOfALine line({{0, 10}, {10, 20}, {35, 35}}, cells, Seed{4});
        const std::vector<Border> borders = line.borders();
        ASSERT_EQ(borders.size(), 2);
        EXPECT_EQ(borders[0].kind, gradient) << cells;
        EXPECT_EQ(borders[1].clusters, (std::array{1, 2}));
        EXPECT_EQ(borders[1].kind, gap) << cells;
        EXPECT_EQ(borders, line.borders(3));
    }
}

TEST(Borders, MeasureTheValleyBetweenTwoBellCurves) {
    for (const double apart : {3.0, 5.0}) {
        const double variance = 1 + std::pow(0.08 * apart, 2);
        const double expected =
            2 * std::exp(-apart * apart / 8 / variance) / (1 + std::exp(-apart * apart / 2 / variance));
        const Border border = StretchesOfALine({{0, 0}, {apart, apart}}, 1500, Seed{5}).borders().at(0);
        EXPECT_NEAR(border.density, expected, 0.07);
        EXPECT_EQ(border.kind, apart < 4 ? gradient : thin);
    }
}

TEST(ClusterTrees, AContinuumIsAPathOfThreeAndNoCloud) {
    EXPECT_EQ(
        continuaAmong({gradientBetween(0, 1), gradientBetween(1, 2), gradientBetween(3, 4)}, {90, 80, 70, 60, 50}),
        (Paths{{0, 1, 2}}));
    EXPECT_EQ(continuaAmong({gradientBetween(0, 1), gradientBetween(0, 2)}, {900, 80, 70}), Paths());
    std::vector<Border> cloud;
    for (int second = 0; second < 5; ++second) {
        for (int first = 0; first < second; ++first) cloud.push_back(gradientBetween(first, second));
    }
    EXPECT_EQ(continuaAmong(cloud, {90, 80, 70, 60, 50}), Paths());
}

TEST(ClusterTrees, NeitherATinyNorADoubtfulClusterBridgesAGap) {
    std::vector borders{gradientBetween(0, 1), gradientBetween(1, 2), gradientBetween(2, 4), gradientBetween(3, 4)};
    EXPECT_EQ(continuaAmong(borders, {400, 400, 400, 400, 200}), (Paths{{0, 1, 2, 3, 4}}));
    EXPECT_EQ(continuaAmong(borders, {400, 400, 400, 400, 20}), (Paths{{0, 1, 2, 4}}));
    EXPECT_EQ(continuaAmong(borders, {400, 400, 400, 400, 200}, 4), (Paths{{0, 1, 2, 4}}));
    borders.push_back({{2, 3}, thin, 2});
    EXPECT_EQ(continuaAmong(borders, {400, 400, 400, 400, 200}, 4), (Paths{{0, 1, 2, 3, 4}}));
}

TEST(ClusterTrees, ARootCrossesAThinBorderButNoGap) {
    const std::vector<Border> borders{
        gradientBetween(0, 1), gradientBetween(1, 2), {{0, 3}, thin, 2}, {{2, 4}, gap, 2}};
    const auto trees = joinClusters(borders, std::vector{90, 80, 70, 60, 50}, std::vector<bool>(5));
    EXPECT_EQ(treeFromRoot(1, trees, borders).value().clusters, (std::vector{0, 1, 2}));
    EXPECT_EQ(treeFromRoot(3, trees, borders).value().clusters, (std::vector{0, 1, 2, 3}));
    EXPECT_FALSE(treeFromRoot(4, trees, borders));
}

TEST(ClusterTrees, TheMainBranchLeadsToMostCells) {
    const ClusterTree tree{
        {0, 1, 2, 3, 4}, {gradientBetween(0, 1), gradientBetween(1, 2), gradientBetween(1, 3), gradientBetween(3, 4)}};
    const std::vector sizes{90, 80, 70, 60, 50};
    EXPECT_EQ(branchesOf(tree, 0, sizes), (Paths{{0, 1, 3, 4}, {1, 2}}));
    EXPECT_EQ(branchesOf(tree, 1, sizes), (Paths{{1, 3, 4}, {1, 0}, {1, 2}}));
}

TEST(Pseudotime, RunsFromTheTipAndStopsAtAGap) {
    const StretchesOfALine line({{0, 10}, {10, 20}, {20, 30}, {45, 45}}, 200, Seed{6});
    const std::vector<Border> borders = line.borders();
    const ClusterTree tree = joinClusters(borders, line.partition.sizes, std::vector<bool>(4)).front();
    const DiffusionAlongTree diffusion(line.graph, line.partition, tree, borders, Task());
    ASSERT_EQ(diffusion.cells().size(), 600);
    EXPECT_TRUE(diffusion.cellsIn(3).empty());

    const auto placeOf = [&](int cell) { return line.points.row(cell)[0]; };
    const int root = diffusion.tipAmong(diffusion.cellsIn(0));
    EXPECT_LT(placeOf(root), 2);
    EXPECT_NEAR(placeOf(diffusion.tipAmong(diffusion.cellsIn(1))), 15, 2);
    const std::vector<double> times = diffusion.pseudotimeFrom(root);
    EXPECT_EQ(std::ranges::min(times), 0);
    EXPECT_EQ(std::ranges::max(times), 1);
    for (int node = 1; node < 600; ++node) {
        const double ahead = placeOf(diffusion.cells()[node]) - placeOf(diffusion.cells()[node - 1]);
        if (std::abs(ahead) > 5) EXPECT_GT(ahead * (times[node] - times[node - 1]), 0);
    }
}

TEST(GeneTrends, FindEachShapeAndNoNoise) {
    constexpr int cells = 200;
    Rows rows = groupedCounts(cells, 300, 1, Seed{7});
    for (int cell = 0; cell < cells; ++cell) {
        const auto place = static_cast<float>(cell), fromMiddle = std::abs(place - 110);
        std::ranges::copy(std::array{place, cells - place, std::max(0.0F, 40 - fromMiddle), fromMiddle},
                          rows[cell].begin());
    }
    std::vector<int> order(cells);
    std::iota(order.begin(), order.end(), 0);
    const CountMatrix counts = countsFrom(rows);
    const std::vector<double> totals(cells, 1e4);
    std::vector<GeneTrend> trends = geneTrends(counts, totals, order);
    ASSERT_EQ(trends.size(), 4);
    std::ranges::sort(trends, {}, &GeneTrend::gene);
    for (int gene = 0; gene < 4; ++gene) EXPECT_EQ(trends[gene].shape, static_cast<GeneTrend::Shape>(gene));
    EXPECT_EQ(trends[2].peakCell, 110);

    const auto squaresIn = [&](int from, int count) {
        double mean = 0, squares = 0;
        for (int cell = from; cell < from + count; ++cell) mean += std::log1p(cell) / count;
        for (int cell = from; cell < from + count; ++cell) squares += std::pow(std::log1p(cell) - mean, 2);
        return squares;
    };
    double within = 0;
    for (int from = 0; from < cells; from += 20) within += squaresIn(from, 20);
    EXPECT_NEAR(trends[0].explained, 1 - (within / 190) / (squaresIn(0, cells) / 199), 1e-9);
    EXPECT_TRUE(geneTrends(counts, totals, std::span(order).first(19)).empty());
}

}  // namespace
}  // namespace cellproof
