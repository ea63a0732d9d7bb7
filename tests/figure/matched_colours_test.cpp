#include "figure/matched_colours.hpp"

#include <gtest/gtest.h>

namespace cellproof {
namespace {

TEST(MatchedColours, TheLargestOverlapTakesAColourAndNoiseTakesNone) {
    const std::vector<float> reference{0, 0, 0, 1, 1, -1, -1}, clusters{1, 2, 2, 0, -1, 3, 3}, noise(7, -1);
    EXPECT_EQ(matchedColours(clusters, reference), (std::vector{1, 2, 0, 3}));
    EXPECT_EQ(matchedColours(reference, noise), (std::vector{0, 1}));
    EXPECT_TRUE(matchedColours(noise, reference).empty());
}

}  // namespace
}  // namespace cellproof
