#include "score/reruns.hpp"

#include <gtest/gtest.h>

namespace cellproof {
namespace {

Solution solutionOf(const std::vector<int>& groups) {
    return {numberBySize(groups)};
}

TEST(Reruns, MatchAHandComputedCase) {
    const Solution primary = solutionOf({0, 0, 0, 1, 1, 1});
    const Solution moved = solutionOf({0, 0, 1, 1, 1, 1}), merged = solutionOf({0, 0, 0, 0, 0, 0});
    const Reruns reruns = compareReruns(primary, {merged, moved, solutionOf({5, 5, 5, 2, 2, 2}), moved});
    ASSERT_EQ(reruns.solutions.size(), 3);
    EXPECT_EQ(reruns.solutions[0].count, 1);
    EXPECT_EQ(reruns.solutions[1].partition, moved.partition);
    EXPECT_EQ(reruns.solutions[1].count, 2);

    const double ari = (4 - 2.8) / (6.5 - 2.8);  // Of `moved` with the primary.
    EXPECT_NEAR(reruns.againstPrimary.median, ari, 1e-12);
    EXPECT_NEAR(reruns.between.median, ari / 2, 1e-12);
    EXPECT_NEAR(reruns.between.min, 0, 1e-12);
    EXPECT_EQ(reruns.between.max, 1);
    EXPECT_EQ(reruns.stays, (std::vector<float>{1, 1, 0.5, 1, 1, 1}));
    EXPECT_NEAR(reruns.overlaps[0], (1 + 2 * 2.0 / 3 + 0.5) / 4, 1e-12);
    EXPECT_NEAR(reruns.overlaps[1], (1 + 2 * 0.75 + 0.5) / 4, 1e-12);
}

}  // namespace
}  // namespace cellproof
