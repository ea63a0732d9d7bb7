#include <gtest/gtest.h>

#include "figure/colour.hpp"
#include "figure/matched_colours.hpp"

namespace cellproof {
namespace {

TEST(TypeColours, AreShadesOfTheFirstClustersHue) {
    const std::vector<std::string> names{"T", "unresolved", "B", "T", "unresolved", "T"};
    const std::vector<int> colours = coloursByName(names);
    EXPECT_EQ(colours, (std::vector{0, 1, 2, distinctColours, 4, 2 * distinctColours}));
    EXPECT_EQ(coloursByName(names, std::vector{4, 3, 0, 1, 2, 5}),
              (std::vector{4, 3, 0, 4 + distinctColours, 2, 4 + 2 * distinctColours}));
    EXPECT_GT(categoryColour(colours[3]).green, categoryColour(0).green);
    EXPECT_LT(categoryColour(colours[5]).green, categoryColour(0).green);
}

}  // namespace
}  // namespace cellproof
