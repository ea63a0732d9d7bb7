#include "figure/cluster_tree.hpp"

#include <gtest/gtest.h>

namespace cellproof {
namespace {

TEST(ClusterTree, KeepsEachClusterUnderItsMainSource) {
    const std::vector<TreeLevel> levels{
        {.sizes = {60, 40}},
        {.sizes = {38, 32, 30}, .flows = {{0, 1, 30}, {0, 2, 30}, {1, 0, 38}, {1, 1, 2}}},
        {.sizes = {32, 30, 20, 18}, .flows = {{0, 2, 20}, {0, 3, 18}, {1, 0, 32}, {2, 1, 30}}},
    };
    // In the middle level, cluster 1 also has cells from the right, so it goes right of its sibling.
    EXPECT_EQ(treeOrder(levels), (std::vector<std::vector<int>>{{0, 1}, {2, 1, 0}, {1, 0, 2, 3}}));
}

}  // namespace
}  // namespace cellproof
