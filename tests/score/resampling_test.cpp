#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "base/select.hpp"
#include "published_table.hpp"
#include "score/ari.hpp"
#include "score/bootstrap.hpp"
#include "score/permutation.hpp"
#include "score/random_counts.hpp"

namespace cellproof {
namespace {

constexpr int rounds = 4000;

Annotation randomLabels(int cells, Random& random) {
    Annotation labels{"key", {"a", "b", "c"}, std::vector<int>(cells)};
    for (int& label : labels.levelOf) label = std::min(2, random.below(7) - 1);  // Uneven, and some have none.
    return labels;
}

Partition noisyCopy(const Annotation& labels, double noise, Random& random) {
    std::vector<int> groups = labels.levelOf;
    for (int& group : groups) group = random.uniform() < noise ? random.below(5) : group;
    return numberBySize(groups);
}

/// The two-sample Kolmogorov–Smirnov test, at a level of 0.001.
void expectSameDistribution(std::vector<double> first, std::vector<double> second) {
    ASSERT_EQ(first.size(), rounds);
    std::ranges::sort(first);
    std::ranges::sort(second);
    for (const double value : first) {
        const auto rank = [&](const auto& values) { return std::ranges::upper_bound(values, value) - values.begin(); };
        ASSERT_LT(std::abs(rank(first) - rank(second)), 1.95 * std::sqrt(2 * rounds)) << value;
    }
}

TEST(Permutation, RandomTablesKeepTheMarginsAndMatchShuffledCells) {
    for (const int cells : {12, 400}) {
        Random random({1});
        Annotation labels = randomLabels(cells, random);
        std::ranges::replace(labels.levelOf, unassigned, 0);
        const Partition partition = noisyCopy(labels, 0.95, random);
        const Contingency table = tabulate(labels, partition);
        const RandomCounts counts(cells);
        std::vector<double> drawn, shuffled;
        for (int round = 0; round < rounds; ++round) {
            const Contingency null = counts.shuffledTable(table.labelSizes(), table.clusterSizes(), random);
            ASSERT_EQ(null.labelSizes(), table.labelSizes());
            ASSERT_EQ(null.clusterSizes(), table.clusterSizes());
            drawn.push_back(adjustedRandIndex(null));
            random.shuffle(std::span(labels.levelOf));
            shuffled.push_back(adjustedRandIndex(tabulate(labels, partition)));
        }
        expectSameDistribution(drawn, shuffled);
        const double asHigh = std::ranges::count_if(shuffled, [&](double x) { return x >= adjustedRandIndex(table); });
        EXPECT_NEAR(permutationTest(table, rounds, {2}, Task()).p, asHigh / rounds, 0.04);
    }
}

TEST(Permutation, NoShuffleComesNearThePublishedTableAtAnyThreadCount) {
    const PermutationTest test = permutationTest(publishedTable(byLineage), 1000, {7}, Task(1));
    EXPECT_EQ(test.p, 1.0 / 1001);
    EXPECT_GT(test.largest, 0);
    EXPECT_LT(test.largest, 0.005);
    EXPECT_EQ(permutationTest(publishedTable(byLineage), 1000, {7}, Task(3)).largest, test.largest);
}

TEST(Bootstrap, ScoresAndPairedDifferencesMatchResampledCells) {
    Random random({3});
    const std::vector keys{randomLabels(300, random), randomLabels(300, random)};
    const Partition first = noisyCopy(keys[0], 0.3, random), second = noisyCopy(keys[0], 0.5, random);
    const std::vector partitions{&first, &second};
    const auto scores = bootstrapAri(keys, partitions, rounds, {4}, Task(1));
    EXPECT_EQ(bootstrapAri(keys, partitions, rounds, {4}, Task(3)), scores);

    std::vector naive(2, std::vector<Resampled>(2));
    for (int round = 0; round < rounds; ++round) {
        std::vector<int> cells(300);
        for (int& cell : cells) cell = random.below(300);
        for (int i = 0; i < 4; ++i) {
            const Annotation key{"", keys[i / 2].levels, selectFrom(keys[i / 2].levelOf, cells)};
            const Partition partition = numberBySize(selectFrom(partitions[i % 2]->clusterOf, cells));
            naive[i / 2][i % 2].push_back(adjustedRandIndex(tabulate(key, partition)));
        }
    }
    for (int i = 0; i < 4; ++i) expectSameDistribution(scores[i / 2][i % 2], naive[i / 2][i % 2]);
    const Interval ours = intervalOfDifference(scores[0][0], scores[0][1]);
    const Interval theirs = intervalOfDifference(naive[0][0], naive[0][1]);
    EXPECT_NEAR(ours.low, theirs.low, 0.012);
    EXPECT_NEAR(ours.high, theirs.high, 0.012);

    const auto twins = bootstrapAri(keys, std::vector{&first, &first}, 100, {4}, Task());
    EXPECT_EQ(twins[0][0], twins[0][1]);
}

TEST(Bootstrap, IntervalsInterpolateAsNumPyDoes) {
    const Interval interval = intervalOf({10, 0, 20});
    EXPECT_DOUBLE_EQ(interval.low, 0.5);
    EXPECT_DOUBLE_EQ(interval.high, 19.5);
}

TEST(ShuffleCheck, PassesShuffledLabelsAndFailsSortedOnes) {
    Annotation tubes{"tube", std::vector<std::string>(10), {}};
    const std::vector<int> sizes = publishedTable(byTube).labelSizes();
    for (int tube = 0; tube < 10; ++tube) tubes.levelOf.insert(tubes.levelOf.end(), sizes[tube], tube);
    EXPECT_FALSE(checkShuffle(tubes).passed);
    Random({5}).shuffle(std::span(tubes.levelOf));
    EXPECT_TRUE(checkShuffle(tubes).passed);
    EXPECT_NEAR(checkShuffle(tubes).expected, 0.107, 5e-4);
}

}  // namespace
}  // namespace cellproof
