#include "markers/treatment.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "support/examples.hpp"
#include "support/reference.hpp"

namespace cellproof {
namespace {

SampleSums fixtureSums(const Reference& reference) {
    SampleSums sums;
    for (int sample = 0; sample < 8; ++sample) sums.push_back(reference.numbers("sums/" + std::to_string(sample)));
    return sums;
}

std::string pairingName(bool paired) {
    return paired ? "paired" : "unpaired";
}

double drawSummedCount(double mean, Random& random) {
    if (mean > 50) return std::round(mean + std::sqrt(mean) * random.normal());
    int count = 0;
    double product = random.uniform();
    while (product > std::exp(-mean)) {
        product *= random.uniform();
        ++count;
    }
    return count;
}

/// Four against four with donor variation and unequal depths. Every tenth gene changes by `fold`.
SampleSums simulatedSums(bool paired, double fold, Seed seed) {
    Random random(seed);
    std::vector<double> depths(8);
    for (double& depth : depths) depth = std::exp(.6 * random.normal());
    SampleSums sums(8);
    for (int gene = 0; gene < 2000; ++gene) {
        const double level = 4 + 1.5 * random.normal(), spread = .2 * std::exp(.4 * random.normal());
        std::vector<double> donors(8);
        for (double& donor : donors) donor = spread * random.normal();
        for (int sample = 0; sample < 8; ++sample) {
            const double own = level + donors[paired ? sample % 4 : sample] + .5 * spread * random.normal();
            const double change = sample >= 4 && gene % 10 == 0 ? fold : 1;
            sums[sample].push_back(drawSummedCount(std::exp(own) * depths[sample] * change, random));
        }
    }
    return sums;
}

TEST(Treatment, SumsMatchANaiveLoopAtAnyThreadCount) {
    const Rows rows = groupedCounts(90, 30, 3, Seed{1});
    std::vector<std::vector<int>> members(4);
    SampleSums naive(4, std::vector<double>(30));
    for (int cell = 5; cell < 90; ++cell) {
        members[cell % 4].push_back(cell);
        for (int gene = 0; gene < 30; ++gene) naive[cell % 4][gene] += rows[cell][gene];
    }
    for (const int threads : {1, 3}) EXPECT_EQ(sumSamples(countsFrom(rows), members, Task(threads)), naive);
}

TEST(Treatment, OneFitIsSciPysTTest) {
    const Reference scipy("treatment");
    const SampleSums sums = fixtureSums(scipy);
    for (const bool paired : {false, true}) {
        const Design design{4, 4, paired};
        const std::vector<double> expected = scipy.numbers(pairingName(paired) + "_plain_p");
        for (int gene = 0; gene < expected.size(); ++gene) {
            std::vector<double> values;
            for (const auto& sample : sums) values.push_back(sample[gene]);
            EXPECT_NEAR(moderatedTest(std::vector{fitEffect(values, design)}, design)[0].p, expected[gene], 1e-9);
        }
    }
}

TEST(Treatment, GenesMatchEdgeRAndLimma) {
    const Reference limma("treatment");
    for (const bool paired : {false, true}) {
        const std::vector<GeneEffect> found = compareExpression(fixtureSums(limma), {4, 4, paired});
        const auto genes = limma.numbers("genes"), folds = limma.numbers(pairingName(paired) + "_fold"),
                   t = limma.numbers(pairingName(paired) + "_t");
        ASSERT_EQ(found.size(), genes.size());
        for (int i = 0; i < genes.size(); ++i) {
            EXPECT_EQ(found[i].gene, genes[i]);
            EXPECT_NEAR(found[i].effect.size, folds[i], .005);
            EXPECT_NEAR(found[i].effect.t, t[i], .01 * std::max(1.0, std::abs(t[i])));
        }
    }
    SampleSums strong;
    for (const auto& sample : fixtureSums(limma)) {
        strong.emplace_back();
        for (const double gene : limma.numbers("genes")) strong.back().push_back(sample[gene]);
    }
    for (int i = 0; i < 8; ++i) EXPECT_NEAR(effectiveSizes(strong)[i] / limma.numbers("sizes")[i], 1, 1e-3);
}

TEST(Treatment, ProportionsMatchLimma) {
    const Reference limma("treatment");
    SampleSums cells = fixtureSums(limma);
    for (auto& sample : cells) sample.resize(8);
    for (const bool paired : {false, true}) {
        const std::vector<Effect> found = compareProportions(cells, {4, 4, paired});
        const std::string name = pairingName(paired);
        for (int type = 0; type < 8; ++type) {
            EXPECT_NEAR(found[type].p / limma.numbers(name + "_share_p")[type], 1, 1e-4);
            EXPECT_NEAR(found[type].adjustedP / limma.numbers(name + "_share_adjusted_p")[type], 1, 1e-4);
        }
    }
}

TEST(Treatment, AboutOneGeneInTwentyPassesWithoutAnEffect) {
    for (const bool paired : {false, true}) {
        double tested = 0, passed = 0;
        for (std::uint64_t seed = 0; seed < 10; ++seed) {
            for (const GeneEffect& gene : compareExpression(simulatedSums(paired, 1, {seed}), {4, 4, paired})) {
                ++tested;
                passed += gene.effect.p < .05;
            }
        }
        RecordProperty(pairingName(paired), std::to_string(passed / tested));
        EXPECT_NEAR(passed / tested, .05, .01);
    }
}

TEST(Treatment, FindsPlantedEffectsAlthoughTheyShiftTheTotals) {
    for (const bool paired : {false, true}) {
        double planted = 0, found = 0, wrong = 0;
        for (std::uint64_t seed = 0; seed < 5; ++seed) {
            for (const GeneEffect& gene : compareExpression(simulatedSums(paired, 3, {seed}), {4, 4, paired})) {
                planted += gene.gene % 10 == 0;
                (gene.gene % 10 == 0 && gene.effect.size > 0 ? found : wrong) += gene.effect.adjustedP < .05;
            }
        }
        RecordProperty(pairingName(paired) + "_found", std::to_string(found / planted));
        RecordProperty(pairingName(paired) + "_wrong", std::to_string(wrong / (found + wrong)));
        EXPECT_GT(found / planted, .8);
        EXPECT_LT(wrong / (found + wrong), .1);
    }
}

TEST(Treatment, GivesFoldChangesButNoPWithoutRealReplicates) {
    const SampleSums sums = simulatedSums(false, 8, Seed{3});
    for (const auto& found :
         {compareExpression({sums[0], sums[4]}, {1, 1}), compareExpression({sums[0], sums[4], sums[5]}, {1, 2}),
          compareExpression({sums[0], sums[0], sums[4], sums[4]}, {2, 2})}) {
        double planted = 0, sum = 0;
        for (const GeneEffect& gene : found) {
            EXPECT_TRUE(std::isnan(gene.effect.p));
            if (gene.gene % 10 != 0) continue;
            ++planted;
            sum += gene.effect.size;
        }
        EXPECT_NEAR(sum / planted, 3, .3);
    }
    EXPECT_TRUE(compareExpression(SampleSums(4, std::vector<double>(50, 1)), {2, 2}).empty());
}

}  // namespace
}  // namespace cellproof
