#include "refine/supported_groups.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "base/lists.hpp"
#include "matrix/gene_selection.hpp"
#include "prep/pca.hpp"
#include "refine/gene_support.hpp"
#include "support/examples.hpp"
#include "support/reference.hpp"

namespace cellproof {
namespace {

constexpr std::array threeStrengths{0.5, 1.0, 2.0};

SupportedGroups supportedGroupsOf(const Rows& rows, int threads = 1, int mostInGraph = 1000) {
    const Task task(threads);
    const CountMatrix counts = countsFrom(rows);
    const Features features = selectFeatures(counts, {.recipe = Recipe::variance, .genes = 300, .minCells = 1}, task);
    const Points components = pca(counts, features, {30}, task).scores;
    const GroupingSpace space = groupingSpace(components, Seed{1}, task, mostInGraph);
    const Partition pieces = overCluster(components, space, std::array{Seed{2}}, task).front();
    return mergeUnsupported(pieces, space, selectGenes(counts, features.genes, Task()), features, threeStrengths, task);
}

/// Keeps from a twentieth to all of each cell's counts.
Rows thinnedUnevenly(Rows rows, Seed seed) {
    Random random(seed);
    for (std::vector<float>& row : rows) {
        const double kept = std::pow(20, -random.uniform());
        for (float& count : row) {
            for (int left = static_cast<int>(count); left > 0; --left) count -= random.uniform() < kept ? 0 : 1;
        }
    }
    return rows;
}

TEST(SupportedGroups, KeepDifferentTypesApartBelowTheCoarseLevel) {
    const CountMatrix counts = countsFrom(groupedCounts(300, 200, 1, Seed{1}));
    const Features features = selectFeatures(counts, {.recipe = Recipe::variance, .genes = 200, .minCells = 1}, Task());
    const Points components = pca(counts, features, {30}, Task()).scores;
    const GroupingSpace space = groupingSpace(components, Seed{1}, Task());
    const Partition pieces = overCluster(components, space, std::array{Seed{2}}, Task()).front();
    const auto groupsAtLevels = [&](const Lineage& ofFirst) {
        std::vector<Lineage> lineages(pieces.clusters(), {1, 2});
        lineages[0] = ofFirst;
        std::vector<int> groups;
        for (const auto& level : mergeUnsupported(pieces, space, selectGenes(counts, features.genes, Task()), features,
                                                  threeStrengths, Task(), {lineages})
                                     .levels)
            groups.push_back(level.partition.clusters());
        return groups;
    };
    EXPECT_EQ(groupsAtLevels({1, 3}), (std::vector{2, 2, 1}));
    EXPECT_EQ(groupsAtLevels({1}), (std::vector{1, 1, 1}));
}

TEST(SupportedGroups, MatchANaiveVersionOnScanpysGraph) {
    const Reference reference("supported");
    const CountMatrix counts = reference.counts("counts");
    const Features features = selectFeatures(counts, {Recipe::variance, reference.size("genes"), 1}, Task());
    ASSERT_EQ(features.genes, reference.integers("genes"));

    const GroupingSpace space = groupingSpace(reference.points("points"), Seed{}, Task());
    const std::vector<double> cosines = reference.numbers("cosinesWithFirst");
    for (int cell = 0; cell < counts.cells(); ++cell) {
        EXPECT_NEAR(dot(space.directions.row(0), space.directions.row(cell), space.directions.stride()), cosines[cell],
                    1e-4);
    }

    const std::vector<int> pieces = reference.integers("pieces");
    const auto sumsOf = [&](int piece) {
        std::vector<int> cells;
        for (int cell = 0; cell < counts.cells(); ++cell) {
            if (pieces[cell] == piece) cells.push_back(cell);
        }
        return GeneSums(selectGenes(counts, features.genes, Task()), features.cellFactor, cells);
    };
    const std::vector<double> z = sumsOf(0).zScores(sumsOf(1)), expected = reference.numbers("zOfFirstPieces");
    for (int gene = 0; gene < features.count(); ++gene) EXPECT_NEAR(z[gene], expected[gene], 1e-5);

    const SupportedGroups found =
        mergeUnsupported(numberBySize(pieces), space, selectGenes(counts, features.genes, Task()), features,
                         reference.numbers("strengths"), Task());
    ASSERT_EQ(found.levels.size(), 2);
    EXPECT_GT(found.levels[0].partition.clusters(), found.levels[1].partition.clusters());
    for (int level = 0; level < 2; ++level) {
        const std::string path = "levels/" + std::to_string(level);
        EXPECT_EQ(found.levels[level].partition, numberBySize(reference.integers(path + "/groups")));
        EXPECT_NEAR(found.levels[level].splits.front().strength / reference.number(path + "/strength"), 1, 1e-3);
        EXPECT_NEAR(found.levels[level].splits.front().support, reference.number(path + "/support"), 1e-6);
    }
}

TEST(SupportedGroups, OnePopulationIsOneGroupAtAnyDepthAndSize) {
    for (const int cells : {3, 12, 60, 250, 900}) {
        const Seed seed = Seed{3}.stream(cells);
        const Rows even = groupedCounts(cells, 800, 1, seed);
        for (const Rows& rows : {even, thinnedUnevenly(even, seed)}) {
            const SupportedGroups found = supportedGroupsOf(rows);
            EXPECT_TRUE(found.pieces > 1 || cells <= 12);
            EXPECT_EQ(found.levels.front().partition.clusters(), 1) << cells;
            EXPECT_TRUE(found.levels.front().splits.empty());
        }
    }
}

TEST(SupportedGroups, FindPlantedTypesAndExplainEach) {
    for (const int types : {2, 3, 7, 16}) {
        const Rows rows = groupedCounts(30 * types + 100, 600, types, Seed{4}.stream(types));
        std::vector<int> planted(rows.size());
        for (int cell = 0; cell < std::ssize(rows); ++cell) planted[cell] = cell % types;
        const SupportedGroups found = supportedGroupsOf(rows);
        EXPECT_EQ(found, supportedGroupsOf(rows, 3));
        const SupportedLevel& medium = found.levels[1];
        ASSERT_EQ(medium.partition, numberBySize(planted)) << types;

        EXPECT_EQ(supportedGroupsOf(rows, 1, 20 * types + 20).levels[1].partition, medium.partition) << types;

        std::set<int> explained;
        for (const Split& split : medium.splits) {
            explained.insert(split.groups.begin(), split.groups.end());
            EXPECT_GE(split.strength, 1);
            EXPECT_GE(split.support, leastSupport);
            ASSERT_FALSE(split.genes[0].empty());
            std::vector<double> totals(types);
            for (int cell = 0; cell < std::ssize(rows); ++cell) {
                totals[medium.partition.clusterOf[cell]] += rows[cell][split.genes[0].front()];
            }
            EXPECT_GT(totals[split.groups[0]], 2 * totals[split.groups[1]]);
        }
        EXPECT_EQ(explained.size(), types);
    }
}

TEST(SupportedGroups, KeepTwoIslandsApartThoughTheyAreCloseRelatives) {
    constexpr int cells = 1280, types = 4;
    Rows rows = groupedCounts(cells, 500, 2, Seed{5});
    const Rows subtypes = groupedCounts(cells, 40, types, Seed{6});
    for (int cell = 0; cell < cells; ++cell) appendAll(rows[cell], subtypes[cell]);
    const SupportedLevel medium = supportedGroupsOf(rows, 2, cells).levels[1];
    EXPECT_EQ(medium.partition.clusters(), types);
    EXPECT_LT(medium.splits.front().strength, 2) << "This split would hold even if the two touched.";
}

TEST(EvenedDirections, CopeWithCopiesAndTheOrigin) {
    Rows rows(15, {2, 0});
    rows.insert(rows.end(), 15, {-2, 0});
    EXPECT_EQ(groupingSpace(pointsFrom(rows), Seed{}, Task()).cells, (std::vector{0, 15}));
    rows.push_back({0, 0});
    const Points directions = groupingSpace(pointsFrom(rows), Seed{}, Task()).directions;
    EXPECT_NEAR(dot(directions.row(0), directions.row(1), directions.stride()), -1, 1e-6);
    EXPECT_EQ(dot(directions.row(2), directions.row(2), directions.stride()), 0);
}

}  // namespace
}  // namespace cellproof
