#include "prep/features.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "base/error.hpp"
#include "prep/variable_genes.hpp"
#include "support/examples.hpp"

namespace cellproof {

TEST(Features, NormaliseToTheMedianTotalOfTheGenesThatPassTheFilter) {
    // The last gene is in one cell only, which leaves the totals 2, 4, 0 and 12.
    const CountMatrix counts = countsFrom({{1, 1, 50}, {4, 0, 0}, {0, 0, 0}, {3, 9, 0}});
    const Features features = selectFeatures(counts, {.minCells = 2}, Task());
    ASSERT_EQ(features.genes, (std::vector{0, 1}));
    EXPECT_EQ(features.cellFactor, (std::vector{2.0, 1.0, 0.0, 1.0 / 3}));
    EXPECT_NEAR(features.centre[0], std::log(3 * 5 * 2) / 4, 1e-6);
    EXPECT_NEAR(features.centre[1], std::log(3 * 4) / 4, 1e-6);
    EXPECT_EQ(features.scale, (std::vector{1.0, 1.0}));
    EXPECT_EQ(features.nonzeros, 5);
}

TEST(Features, GiveLog2OfCountsPerMillionOverAllGenes) {
    const CountMatrix counts = countsFrom({{1, 3}, {2, 0}});
    const Features features = featuresOf(counts, {0}, {.recipe = Recipe::cpm}, Task());
    EXPECT_EQ(features.cellFactor, (std::vector{250000.0, 500000.0}));
    EXPECT_NEAR(features.centre[0] / features.scale[0], (std::log2(250001) + std::log2(1000001)) / 2, 1e-5);
    EXPECT_EQ(featuresOf(counts, {0}, {.recipe = Recipe::cpm, .normalise = false}, Task()).cellFactor,
              (std::vector{1.0, 1.0}));
}

TEST(Features, AreTheSameForGenesChosenElsewhere) {
    const CountMatrix counts = countsFrom(groupedCounts(200, 150, 3, Seed{1}));
    for (const Recipe recipe : {Recipe::zheng, Recipe::standard, Recipe::cpm}) {
        const Features selected = selectFeatures(counts, {recipe, 40}, Task());
        EXPECT_EQ(featuresOf(counts, selected.genes, {recipe}, Task(3)), selected);
    }
}

TEST(Features, DoNotDependOnTheOrderOfGenes) {
    const Rows rows = groupedCounts(200, 150, 3, Seed{1});
    Rows mirrored = rows;
    for (auto& row : mirrored) std::ranges::reverse(row);
    for (const Recipe recipe : {Recipe::zheng, Recipe::standard}) {
        std::vector<int> genes = selectFeatures(countsFrom(mirrored), {recipe, 40}, Task()).genes;
        for (int& gene : genes) gene = 149 - gene;
        std::ranges::reverse(genes);
        EXPECT_EQ(genes.size(), 40);
        EXPECT_EQ(genes, selectFeatures(countsFrom(rows), {recipe, 40}, Task()).genes);
    }
}

TEST(Features, KeepGenesThatTieWithTheLast) {
    const std::vector<GeneScore> scores{{3, 1}, {0, -2}, {2, std::numeric_limits<double>::infinity()}, {1, 1}};
    EXPECT_EQ(bestGenes(scores, 1), std::vector{2});
    EXPECT_EQ(bestGenes(scores, 2), (std::vector{1, 2, 3}));
    EXPECT_EQ(bestGenes(scores, 9), (std::vector{0, 1, 2, 3}));
}

TEST(Features, RefuseToChooseNoGenes) {
    EXPECT_THROW(selectFeatures(countsFrom({{1, 2}}), {.genes = 0}, Task()), InputError);
}

}  // namespace cellproof
