#include "markers/treatment.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "support/examples.hpp"
#include "support/reference_sums.hpp"

namespace cellproof {
namespace {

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

/// Four against four with donor variation and unequal depths. One gene in `every` changes by `fold`.
SampleSums simulatedSums(bool paired, double fold, Seed seed, int every = 10) {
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
            const double change = sample >= 4 && gene % every == 0 ? fold : 1;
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
    const SampleSums sums = sumsOf(scipy);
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

TEST(Treatment, GenesMatchEdgeRAndLimmaButForACommonShift) {
    const Reference limma("treatment");
    for (const bool paired : {false, true}) {
        const std::vector<GeneEffect> found = compareExpression(sumsOf(limma), {4, 4, paired});
        const auto genes = limma.numbers("genes"), folds = limma.numbers(pairingName(paired) + "_fold"),
                   t = limma.numbers(pairingName(paired) + "_t");
        ASSERT_EQ(found.size(), genes.size());
        const double shift = folds[0] - found[0].effect.size;
        double unchanged = 0, theirFolds = 0;
        for (int i = 0; i < genes.size(); ++i) {
            if (found[i].gene % 10 == 0) continue;
            ++unchanged;
            theirFolds += folds[i];
        }
        RecordProperty(pairingName(paired) + "_limma_unchanged", std::to_string(theirFolds / unchanged));
        RecordProperty(pairingName(paired) + "_unchanged", std::to_string(theirFolds / unchanged - shift));
        EXPECT_NEAR(shift, theirFolds / unchanged, .04)
            << "The shift is what limma finds in genes that did not change.";
        for (int i = 0; i < genes.size(); ++i) {
            const double uncentredT = (found[i].effect.size + shift) / found[i].effect.error;
            EXPECT_EQ(found[i].gene, genes[i]);
            EXPECT_NEAR(found[i].effect.size + shift, folds[i], .005);
            EXPECT_NEAR(uncentredT, t[i], .02 * std::max(1.0, std::abs(t[i])));
        }
    }
    SampleSums strong;
    for (const auto& sample : sumsOf(limma)) {
        strong.emplace_back();
        for (const double gene : limma.numbers("genes")) strong.back().push_back(sample[gene]);
    }
    for (int i = 0; i < 8; ++i) EXPECT_NEAR(effectiveSizes(strong)[i] / limma.numbers("sizes")[i], 1, 1e-3);
}

TEST(Treatment, ProportionsMatchLimma) {
    const Reference limma("treatment");
    SampleSums cells = sumsOf(limma);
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

/// Over twenty experiments, the share of changed genes that are found, and of the found that had not changed.
std::pair<double, double> powerAndFalseDiscoveries(bool paired, double fold, int every) {
    double planted = 0, found = 0, wrong = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        for (const GeneEffect& gene : compareExpression(simulatedSums(paired, fold, {seed}, every), {4, 4, paired})) {
            const bool changed = gene.gene % every == 0;
            planted += changed;
            (changed && (gene.effect.size > 0) == (fold > 1) ? found : wrong) += gene.effect.adjustedP < .05;
        }
    }
    return {found / planted, wrong / (found + wrong)};
}

TEST(Treatment, FalseDiscoveriesStayAtOneInTwentyAlthoughAllChangesGoOneWay) {
    for (const bool paired : {false, true}) {
        for (const auto& [fold, every] : {std::pair(3.0, 10), std::pair(3.0, 4), std::pair(1 / 3.0, 4)}) {
            const auto [power, wrong] = powerAndFalseDiscoveries(paired, fold, every);
            const std::string name = pairingName(paired) + (fold > 1 ? "_up_" : "_down_") + std::to_string(every);
            RecordProperty(name, std::to_string(power) + " " + std::to_string(wrong));
            EXPECT_GT(power, .8) << name;
            EXPECT_LT(wrong, .055) << name;  // Its standard error is 0.003.
        }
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
