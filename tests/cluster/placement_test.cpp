#include "cluster/placement.hpp"

#include <gtest/gtest.h>

#include "base/lists.hpp"
#include "cluster/extend.hpp"
#include "cluster/kmeans.hpp"
#include "support/examples.hpp"

namespace cellproof {

TEST(Placement, FollowsTheNearestCellsAsAFullSearchDoesAtAnyThreadCount) {
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
        const Points points = blobs(3000, 10, 6, 8, {seed});
        const std::vector<int> sketch = Random({seed}).sample(points.count(), 400);
        const Partition groups = kmeans(points.select(sketch), {.clusters = 6}, Task()).partition;
        const Placement placement(points, sketch, Task());
        const std::vector<int> placed = placement.extendGroups(groups.clusterOf.list(), Task());
        EXPECT_EQ(placement.onSketch(placed), groups.clusterOf.list());
        EXPECT_EQ(numberBySize(placed), extendPartition(points, sketch, groups, Task()));
        EXPECT_EQ(placed, Placement(points, sketch, Task(3)).extendGroups(groups.clusterOf.list(), Task(3)));
    }
}

TEST(Placement, PutsNoCellBetweenIslands) {
    // One cloud, so that every cell has stand-ins on both islands.
    const Points points = blobs(2000, 5, 1, 1, {1});
    const std::vector<int> sketch = allPlaces(300);
    std::vector<float> map;
    for (const int cell : sketch) map.insert(map.end(), {cell % 2 == 0 ? -10.F : 10.F, 0});
    const Placement placement(points, sketch, Task());
    const std::vector<float> placed = placement.extendMap(map, Task(2));
    ASSERT_EQ(placed.size(), 4000);
    EXPECT_TRUE(std::equal(map.begin(), map.end(), placed.begin()));
    for (int cell = 0; cell < points.count(); ++cell) EXPECT_NEAR(std::abs(placed[2 * cell]), 10, 0.1);
}

}  // namespace cellproof
