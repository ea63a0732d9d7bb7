#include "refine/silhouette_rule.hpp"

#include <gtest/gtest.h>

#include "support/examples.hpp"

namespace cellproof {
namespace {

Partition everyNth(int groups) {
    std::vector<int> groupOf(120);
    for (int cell = 0; cell < 120; ++cell) groupOf[cell] = cell % groups;
    return numberBySize(groupOf);
}

TEST(SilhouetteRule, PicksTheFirstOfTheBestAndSkipsOneCluster) {
    const Points points = blobs(120, 5, 4, 20, {1});
    const Partition one = everyNth(1), two = everyNth(2), four = everyNth(4), eight = everyNth(8);
    const std::vector sweep{&one, &two, &four, &four, &eight};
    const SilhouetteChoice choice = chooseBySilhouette(points, sweep, {.cells = 80}, Task());
    EXPECT_EQ(choice.chosen, 2);
    EXPECT_FALSE(choice.silhouettes[0]);
    EXPECT_FALSE(chooseBySilhouette(points, std::span(sweep).first(1), {}, Task()).chosen);
}

}  // namespace
}  // namespace cellproof
