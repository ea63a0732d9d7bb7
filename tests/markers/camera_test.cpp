#include "markers/camera.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "base/random.hpp"
#include "markers/special_functions.hpp"
#include "support/reference_sums.hpp"

namespace cellproof {
namespace {

/// Sets of 10, 11 … genes, which start 20 genes apart.
std::vector<std::vector<int>> blockSets() {
    std::vector<std::vector<int>> sets;
    for (int set = 0; set < 20; ++set) {
        std::vector<int>& genes = sets.emplace_back(10 + set);
        std::iota(genes.begin(), genes.end(), 20 * set);
    }
    return sets;
}

std::vector<std::pair<std::string, Design>> cameraDesigns() {
    std::vector<std::pair<std::string, Design>> designs;
    for (const bool paired : {false, true}) {
        const std::string name = paired ? "paired" : "unpaired";
        Design design{5, 5, paired};
        designs.emplace_back(name, design);
        EXPECT_TRUE(addCovariate(design, std::vector{0, 0, 0, 1, 2, 0, 1, 1, 2, 2}));
        designs.emplace_back(name + "_batch", design);
    }
    return designs;
}

TEST(Camera, NormalScoresInvertTheTail) {
    for (const double z : {0.0, .01, .5, 1.96, 8.0, 30.0})
        EXPECT_NEAR(normalScore(std::erfc(z / std::numbers::sqrt2)), z, 1e-8);
    EXPECT_GT(normalScore(0), 30);
}

TEST(Camera, MatchesLimmaWithThePresetCorrelation) {
    const Reference limma("camera");
    const SampleSums sums = sumsOf(limma);
    std::vector<GeneScore> scores;
    for (int gene = 0; gene < sums[0].size(); ++gene)
        scores.push_back({gene, std::log2(sums[5][gene] / sums[0][gene])});
    const std::vector<SetEffect> found = camera(scores, blockSets(), {});
    ASSERT_EQ(found.size(), 20);
    for (const SetEffect& effect : found) {
        EXPECT_NEAR(effect.p / limma.numbers("ranked_p")[effect.set], 1, 1e-4);
        EXPECT_NEAR(effect.adjustedP / limma.numbers("ranked_adjusted_p")[effect.set], 1, 1e-4);
    }
}

TEST(Camera, MatchesLimmaWithEstimatedCorrelations) {
    const Reference limma("camera");
    const SampleSums sums = sumsOf(limma);
    for (const auto& [name, design] : cameraDesigns()) {
        std::vector<EffectFit> fits;
        for (int gene = 0; gene < sums[0].size(); ++gene) {
            std::vector<double> values;
            for (const auto& sample : sums) values.push_back(std::log2(sample[gene]));
            fits.push_back(fitEffect(values, design));
        }
        std::vector<GeneEffect> genes;
        for (const Effect& effect : moderatedTest(fits, design)) {
            const EffectFit& fit = fits[genes.size()];
            genes.push_back({.gene = static_cast<int>(genes.size()), .effect = effect});
            for (const double residual : fit.residuals)
                genes.back().residuals.push_back(
                    static_cast<float>(residual / std::sqrt(fit.variance * design.freedom())));
        }
        const std::vector<SetEffect> found =
            camera(normalScores(genes), blockSets(), {.freedom = design.freedom(), .estimateBelow = 1e9});
        ASSERT_EQ(found.size(), 20);
        for (const SetEffect& effect : found)
            EXPECT_NEAR((effect.up ? 1 : -1) * effect.p / limma.numbers(name + "_plain_p")[effect.set], 1, 1e-3)
                << name;
    }
}

TEST(Camera, FollowsLimmaFromSumsToSetsWithAndWithoutACovariate) {
    const Reference limma("camera");
    for (const auto& [name, design] : cameraDesigns()) {
        const std::vector<GeneEffect> genes = compareExpression(sumsOf(limma), design);
        const auto folds = limma.numbers(name + "_fold"), t = limma.numbers(name + "_t");
        ASSERT_EQ(genes.size(), folds.size());
        const double shift = folds[0] - genes[0].effect.size;
        for (int i = 0; i < genes.size(); ++i) {
            EXPECT_NEAR(genes[i].effect.size + shift, folds[i], .01) << name;
            EXPECT_NEAR((genes[i].effect.size + shift) / genes[i].effect.error, t[i],
                        .04 * std::max(1.0, std::abs(t[i])))
                << name;
        }
        for (const SetEffect& effect :
             camera(normalScores(genes), blockSets(), {.freedom = design.freedom(), .estimateBelow = 1e9}))
            EXPECT_NEAR(effect.p / limma.numbers(name + "_p")[effect.set], 1, .1) << name;
    }
}

TEST(Camera, GenesThatVaryTogetherPassNoMoreThanOneTimeInTwenty) {
    double tested = 0, passed = 0, passedWithPreset = 0;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        Random random(Seed{seed});
        SampleSums sums(8);
        for (std::vector<double>& sample : sums) {
            for (int block = 0; block < 21; ++block) {
                const double common = .1 * random.normal();
                for (int gene = 0; gene < 20; ++gene)
                    sample.push_back(std::round(100 * (1 + gene) * std::exp(common + .2 * random.normal())));
            }
        }
        const std::vector<GeneEffect> genes = compareExpression(sums, {4, 4});
        for (const SetEffect& effect : camera(normalScores(genes), blockSets(), {.freedom = 6})) {
            ++tested;
            passed += effect.p < .05;
        }
        std::vector<GeneScore> bare = normalScores(genes);
        for (GeneScore& score : bare) score.residuals = {};
        for (const SetEffect& effect : camera(bare, blockSets(), {})) passedWithPreset += effect.p < .05;
    }
    EXPECT_LT(passed / tested, .07);
    EXPECT_GT(passedWithPreset / tested, .15);
}

TEST(Camera, AStrongResponseTakesThePresetUnlessASetsNoiseExceedsIt) {
    // The first two sets' genes vary as one between the replicates. Only the first set responds.
    const std::vector<std::vector<float>> residuals{{1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    std::vector<GeneScore> scores;
    for (int gene = 0; gene < 420; ++gene) {
        const double z = gene < 10 ? 12 : gene >= 20 && gene < 31 ? 1.5 : 4.0 * (gene % 2) - 2;
        scores.push_back({gene, z, residuals[gene < 31 ? 0 : 1 + gene % 2]});
    }
    const std::vector<SetEffect> found = camera(scores, blockSets(), {.freedom = 3});
    EXPECT_EQ(found[0].set, 0);
    EXPECT_LT(found[0].p, 1e-20);
    EXPECT_GT(camera(scores, blockSets(), {.freedom = 3, .estimateBelow = 1e9})[0].p, 1e-3);
    for (const SetEffect& effect : found) EXPECT_EQ(effect.correlation > .011, effect.set < 2) << effect.set;
}

TEST(Camera, TestsOnlyTestedGenesAndFoldsSetsWithTheSameLeaders) {
    std::vector<GeneScore> scores;
    for (int gene = 0; gene < 200; ++gene) scores.push_back({gene, gene < 20 ? 9 - .1 * gene : gene % 3 - 1.0});
    const std::vector<std::vector<int>> sets{
        {0, 1, 2, 10, 50}, {4, 3, 2, 1, 0}, {10, 11, 12, 13, 0, 60, 61}, {5, 6, 7, 8, 900}, {70, 71, 72, 73, 74}};
    std::vector<SetEffect> found = camera(scores, sets, {.fewestGenes = 5});
    foldAlikeSets(found);
    std::vector<std::pair<int, int>> folds;
    for (const SetEffect& effect : found) folds.emplace_back(effect.set, effect.foldedInto);
    EXPECT_EQ(folds, (std::vector<std::pair<int, int>>{{1, -1}, {2, -1}, {4, -1}, {0, 1}}));
    EXPECT_EQ(found[1].leading, (std::vector{0, 10, 11, 12, 13}));
    for (GeneScore& score : scores) score.z = 0;
    EXPECT_TRUE(camera(scores, sets, {.fewestGenes = 5}).empty());
}

TEST(Covariate, IsConfoundedOnlyIfNothingTellsItFromTheTreatment) {
    const auto freedomWith = [](bool paired, const std::vector<int>& levels) {
        Design design{3, 3, paired};
        return addCovariate(design, levels) ? design.freedom() : -1;
    };
    EXPECT_EQ(freedomWith(false, {0, 0, 0, 1, 1, 1}), -1);
    EXPECT_EQ(freedomWith(false, {0, 0, 1, 2, 3, 3}), -1);
    EXPECT_EQ(freedomWith(false, {0, 0, 1, 1, 1, 1}), 3);
    EXPECT_EQ(freedomWith(false, {5, 5, 5, 5, 5, 5}), 4);
    EXPECT_EQ(freedomWith(false, {0, 1, 2, 2, 3, 4}), 0);
    EXPECT_EQ(freedomWith(true, {0, 0, 1, 0, 0, 1}), 2);
    EXPECT_EQ(freedomWith(true, {0, 0, 1, 1, 1, 2}), -1) << "Each treated sample came one batch after its control.";
}

}  // namespace
}  // namespace cellproof
