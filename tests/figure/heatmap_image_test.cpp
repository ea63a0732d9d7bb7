#include "figure/heatmap_image.hpp"

#include <gtest/gtest.h>

namespace cellproof {

TEST(HeatmapImage, AveragesValuesThatShareAPixel) {
    const HeatmapMatrix matrix{2, 4, {0, 4, 0, 0, 0, 0, 0, 0}, {}};
    const Colour low = rampColour(0), high = rampColour(1);
    EXPECT_EQ(heatmapImage(matrix, matrix.whole(), 2, 1).pixels, (std::vector{high, low}));
    EXPECT_EQ(heatmapImage(matrix, matrix.whole(), 1, 1).pixels, std::vector{rampColour(127 / 255.f)});

    const HeatmapImage zoomed = heatmapImage(matrix, {1.5f, 0, 2.5f, .5f}, 100, 100);
    EXPECT_EQ(zoomed.window, (Box{1, 0, 3, 1}));
    EXPECT_EQ(zoomed.pixels, (std::vector{high, low}));
}

}  // namespace cellproof
