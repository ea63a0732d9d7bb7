#include "prep/pca.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "support/examples.hpp"
#include "support/reference.hpp"

namespace cellproof {
namespace {

constexpr Recipe recipes[] = {Recipe::zheng, Recipe::standard};

void expectScanpysResult(const std::string& name, Recipe recipe, int minCells) {
    const Reference reference("recipes");
    const CountMatrix counts = reference.counts("counts");
    // Scanpy's rounded cut-off can lose the last gene, so we ask for as many as it gave.
    const Features features = selectFeatures(counts, {recipe, reference.size(name + "/genes"), minCells}, Task());
    ASSERT_EQ(features.genes, reference.integers(name + "/genes"));

    const Points scores = reference.points(name + "/scores");
    const std::vector<double> ratios = reference.numbers(name + "/varianceRatio");
    const PcaResult result = pca(counts, features, {scores.dimensions()}, Task());
    ASSERT_EQ(result.varianceRatio.size(), ratios.size());
    for (int axis = 0; axis < scores.dimensions(); ++axis) {
        EXPECT_NEAR(result.varianceRatio[axis] / ratios[axis], 1, 1e-5);
        for (int cell = 0; cell < scores.count(); ++cell) {
            ASSERT_NEAR(result.scores.row(cell)[axis], scores.row(cell)[axis], 1e-3) << cell << ", " << axis;
        }
    }
}

/// Checks on dense values that the loadings are eigenvectors of the covariance, and the scores projections on them.
PcaResult checkedPca(const Rows& rows, const FeatureOptions& options, int components) {
    const CountMatrix counts = countsFrom(rows);
    const Features features = selectFeatures(counts, options, Task());
    PcaResult result = pca(counts, features, {components}, Task());
    EXPECT_EQ(result.scores.count(), counts.cells());
    EXPECT_TRUE(std::ranges::is_sorted(result.variance, std::greater()));

    std::vector dense(counts.cells(), std::vector<double>(features.count()));
    for (int cell = 0; cell < counts.cells(); ++cell) {
        for (int i = 0; i < features.count(); ++i) {
            const double logged = std::log1p(rows[cell][features.genes[i]] * features.cellFactor[cell]);
            dense[cell][i] = (logged - features.centre[i]) / features.scale[i];
        }
    }
    for (int axis = 0; axis < result.scores.dimensions(); ++axis) {
        std::vector<double> image(features.count());
        for (int cell = 0; cell < counts.cells(); ++cell) {
            double score = 0;
            for (int i = 0; i < features.count(); ++i) score += dense[cell][i] * result.loadings.row(i)[axis];
            EXPECT_NEAR(result.scores.row(cell)[axis], score, 1e-4);
            for (int i = 0; i < features.count(); ++i) image[i] += dense[cell][i] * score / (counts.cells() - 1);
        }
        for (int i = 0; i < features.count(); ++i) {
            EXPECT_NEAR(image[i], result.variance[axis] * result.loadings.row(i)[axis], 1e-4);
        }
    }
    return result;
}

double explained(const PcaResult& result) {
    return std::accumulate(result.varianceRatio.begin(), result.varianceRatio.end(), 0.0);
}

}  // namespace

TEST(Pca, MatchesScanpysZhengRecipe) {
    expectScanpysResult("zheng", Recipe::zheng, 1);
}

TEST(Pca, MatchesScanpysStandardRecipe) {
    expectScanpysResult("standard", Recipe::standard, 3);
}

TEST(Pca, FollowsTheDefinitionForManyCellsAndForManyGenes) {
    for (const Recipe recipe : recipes) {
        EXPECT_EQ(checkedPca(groupedCounts(700, 200, 4, Seed{1}), {recipe, 120}, 10).variance.size(), 10);
        EXPECT_EQ(checkedPca(groupedCounts(60, 900, 4, Seed{2}), {recipe, 800}, 10).variance.size(), 10);
    }
}

TEST(Pca, IsTheSameOnAnyThreads) {
    const CountMatrix counts = countsFrom(groupedCounts(1500, 400, 5, Seed{3}));
    for (const Recipe recipe : recipes) {
        const Features features = selectFeatures(counts, {recipe, 300}, Task(1));
        EXPECT_EQ(selectFeatures(counts, {recipe, 300}, Task(3)), features);
        EXPECT_EQ(pca(counts, features, {12}, Task(3)), pca(counts, features, {12}, Task(1)));
    }
}

TEST(Pca, ExplainsEverythingWithFewerComponentsWhenTheRankIsLow) {
    const Rows twenty = groupedCounts(20, 200, 2, Seed{4});
    Rows threeKinds;
    for (int cell = 0; cell < 90; ++cell) threeKinds.push_back(twenty[cell % 3]);
    Rows withEmpty = twenty;
    withEmpty.resize(25, std::vector<float>(200));

    for (const Recipe recipe : recipes) {
        const auto expectRank = [&](const Rows& rows, int rank) {
            const PcaResult result = checkedPca(rows, {.recipe = recipe, .minCells = 1}, 50);
            EXPECT_EQ(result.scores.dimensions(), rank);
            EXPECT_NEAR(explained(result), 1, 1e-6) << rank;
        };
        expectRank(twenty, 19);
        expectRank(withEmpty, 20);
        expectRank(threeKinds, 2);
        expectRank({twenty[0], twenty[1]}, 1);
        expectRank(groupedCounts(100, 3, 2, Seed{5}), 3);
    }
}

TEST(Pca, HasNoComponentsWhenCellsDoNotDiffer) {
    const Rows sameButForDepth{{1, 2, 7}, {3, 6, 21}, {7, 14, 49}, {11, 22, 77}};
    for (const Recipe recipe : recipes) {
        for (const Rows& rows :
             {Rows(30, {1, 0, 7, 3}), sameButForDepth, Rows(5, {0, 0}), Rows{{1, 2}}, Rows{{1}, {2}, {5}}, Rows{}}) {
            EXPECT_EQ(checkedPca(rows, {.recipe = recipe, .minCells = 1}, 50).scores.dimensions(), 0);
        }
    }
}

TEST(Pca, FollowsTheDefinitionOnTinySparseMatrices) {
    Random random(Seed{6});
    for (int trial = 0; trial < 300; ++trial) {
        SCOPED_TRACE(trial);
        const int genes = 1 + random.below(12);
        Rows rows(1 + random.below(12), std::vector<float>(genes));
        for (auto& row : rows) {
            for (float& count : row) count = static_cast<float>(std::max(0, random.below(6) - 3));
        }
        const PcaResult result = checkedPca(rows, {recipes[trial % 2], 1 + random.below(12), 1}, 50);
        EXPECT_NEAR(explained(result), result.variance.empty() ? 0 : 1, 1e-6);
    }
}

TEST(Pca, RefusesNoComponentsAndCanBeCancelled) {
    const CountMatrix counts = countsFrom(groupedCounts(50, 40, 2, Seed{7}));
    Task task;
    const Features features = selectFeatures(counts, {}, task);
    EXPECT_THROW(pca(counts, features, {0}, task), InputError);
    task.cancel();
    EXPECT_THROW(selectFeatures(counts, {}, task), Cancelled);
    EXPECT_THROW(pca(counts, features, {}, task), Cancelled);
}

}  // namespace cellproof
