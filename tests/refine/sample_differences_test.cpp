#include "refine/sample_differences.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "support/examples.hpp"

namespace cellproof {
namespace {

/// Cell `c` of these three types has the type `c % 3`.
SampleDifferences differencesBy(const std::function<int(int cell)>& sampleOf, Seed seed, int threads = 1) {
    constexpr int cells = 600, genes = 300;
    std::vector<int> samples(cells), all(genes);
    for (int cell = 0; cell < cells; ++cell) samples[cell] = sampleOf(cell);
    std::iota(all.begin(), all.end(), 0);
    return compareSamples(countsFrom(groupedCounts(cells, genes, 3, seed)), numberBySize(samples), all,
                          {.recipe = Recipe::variance}, seed, Task(threads));
}

TEST(SampleDifferences, SamplesOfTheSameCellsMixAsByChanceHoweverManyTheyAre) {
    for (const int samples : {2, 5, 20}) {
        const SampleDifferences found =
            differencesBy([&](int cell) { return cell / 3 % samples; }, Seed{1}.stream(samples));
        EXPECT_GT(found.bestMixing, 0.85) << samples;
        EXPECT_LT(found.betweenSamples, 0.02) << samples;
        EXPECT_TRUE(found.markers.empty()) << samples;
    }
}

TEST(SampleDifferences, SamplesThatAreTypesKeepApartWithMarkersAtAnyNumberOfThreads) {
    const auto byType = [](int cell) { return cell % 3; };
    const SampleDifferences found = differencesBy(byType, Seed{2});
    EXPECT_LT(found.bestMixing, 0.05);
    EXPECT_GT(found.betweenSamples, 0.9);
    EXPECT_FALSE(found.markers.empty());
    EXPECT_EQ(differencesBy(byType, Seed{2}, 3).betweenSamples, found.betweenSamples);
}

TEST(SampleDifferences, OneSharedTypeIsEnoughToMix) {
    const SampleDifferences found =
        differencesBy([](int cell) { return cell % 3 < 2 ? cell % 3 : cell / 3 % 2; }, Seed{3});
    EXPECT_GT(found.bestMixing, 0.85);
}

}  // namespace
}  // namespace cellproof
