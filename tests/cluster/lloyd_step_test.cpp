#include "cluster/lloyd_step.hpp"

#include <gtest/gtest.h>

#include "support/examples.hpp"

namespace cellproof {

TEST(LloydStep, AssignsThenMovesAndLeavesAnUnusedCentre) {
    const LloydStep step = lloydStep(pointsFrom({{0, 0}, {2, 0}, {10, 4}}), pointsFrom({{0, 0}, {9, 4}, {50, 50}}));
    EXPECT_EQ(step.centreOf, (std::vector{0, 0, 1}));
    EXPECT_EQ(step.inertia, 5);
    EXPECT_EQ(step.moved, pointsFrom({{1, 0}, {10, 4}, {50, 50}}));
}

TEST(LloydStep, NeverRaisesTheInertia) {
    const Points points = blobs(200, 2, 5, 4, {3});
    LloydStep step = lloydStep(points, points.select(std::vector{0, 5, 10}));
    for (int round = 0; round < 10; ++round) {
        const LloydStep next = lloydStep(points, step.moved);
        EXPECT_LE(next.inertia, step.inertia * (1 + 1e-6));
        step = next;
    }
}

}  // namespace cellproof
