#include "cluster/seeding.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <numeric>
#include <vector>

#include "support/examples.hpp"

namespace cellproof {
namespace {

/// The running total of each point's squared distance to its nearest centre.
std::vector<double> runningWeights(const Points& points, const std::vector<int>& centres) {
    std::vector<double> weights(points.count(), std::numeric_limits<double>::infinity());
    for (int point = 0; point < points.count(); ++point) {
        for (const int centre : centres) {
            const double squared = squaredDistance(points.row(point), points.row(centre), points.stride());
            weights[point] = std::min(weights[point], squared);
        }
    }
    std::partial_sum(weights.begin(), weights.end(), weights.begin());
    return weights;
}

std::vector<int> naiveSeeding(const Points& points, const SeedingOptions& options, Seed seed) {
    Random random(seed);
    std::vector centres{random.below(points.count())};
    while (centres.size() < options.centres) {
        const std::vector<double> weights = runningWeights(points, centres);
        std::vector<int> best;
        for (int i = 0; i < options.candidates; ++i) {
            std::vector<int> trial = centres;
            trial.push_back(std::ranges::upper_bound(weights, random.uniform() * weights.back()) - weights.begin());
            if (i == 0 || runningWeights(points, trial).back() < runningWeights(points, best).back()) best = trial;
        }
        centres = best;
    }
    return centres;
}

}  // namespace

TEST(Seeding, DrawsMoreCandidatesAsKGrows) {
    EXPECT_EQ(candidatesFor(2), 2);
    EXPECT_EQ(candidatesFor(3), 3);
    EXPECT_EQ(candidatesFor(7), 3);
    EXPECT_EQ(candidatesFor(8), 4);
    EXPECT_EQ(candidatesFor(20), 4);
    EXPECT_EQ(candidatesFor(21), 5);
}

TEST(Seeding, EqualsTheNaiveAlgorithm) {
    for (const int dimensions : {1, 3, 18, 50}) {
        for (const int candidates : {2, 3, 4, 6}) {
            const Seed seed = Seed{1}.stream(dimensions).stream(candidates);
            const Points points = blobs(777, dimensions, 5, 2, seed.stream("points"));
            const SeedingOptions options{.centres = 9, .candidates = candidates};
            EXPECT_EQ(seedCentres(points, options, seed), naiveSeeding(points, options, seed));
        }
    }
}

TEST(Seeding, StopsWhenNoDifferentPointIsLeft) {
    const Points points = pointsFrom({{1, 2}, {3, 4}, {1, 2}, {3, 4}, {1, 2}});
    const std::vector<int> centres = seedCentres(points, {.centres = 4, .candidates = 3}, Seed{2});
    ASSERT_EQ(centres.size(), 2);
    EXPECT_NE(centres[0] % 2, centres[1] % 2);
}

}  // namespace cellproof
