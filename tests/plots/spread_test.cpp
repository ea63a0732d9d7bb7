#include "plots/spread.hpp"

#include <gtest/gtest.h>

#include "base/random.hpp"

namespace cellproof::plots {
namespace {

TEST(GroupSpread, HasExactQuartilesAndTheDensityOfAPlainKernelSum) {
    const std::vector<Violin> small =
        spreadsOf(std::vector<float>{4, 1, NAN, 2, 9, 7, 50}, std::vector{0, 0, 0, 0, 0, 1, -1}, 3);
    EXPECT_EQ(small[0].quartiles, (std::array<double, 5>{1, 1.75, 3, 5.25, 9}));
    EXPECT_EQ(small[0].mean, 4);
    EXPECT_TRUE(small[1].cells == 1 && small[1].density.empty());
    EXPECT_EQ(small[2].cells, 0);

    const std::vector<float> aroundZero{0, 8, -4, 0, 2, -1, 0, -2};
    EXPECT_EQ(spreadsOf(aroundZero, std::vector<int>(8), 1)[0].quartiles, (std::array<double, 5>{-4, -1.25, 0, .5, 8}));

    Random random(Seed{3});
    std::vector<float> values(400);
    for (float& value : values) value = random.below(2) == 0 ? 0 : random.normal() + 5 * random.below(2);
    const Violin spread = spreadsOf(values, std::vector<int>(400), 1).front();
    double squares = 0;
    for (const float value : values) squares += std::pow(value - spread.mean, 2);
    const double bandwidth = std::sqrt(squares / 399) * std::pow(400, -.2);
    std::vector<double> plain(violinPoints);
    for (int point = 0; point < violinPoints; ++point) {
        const double at = std::lerp(spread.quartiles[0], spread.quartiles[4], point / (violinPoints - 1.));
        for (const float value : values) plain[point] += std::exp(-std::pow((value - at) / bandwidth, 2) / 2);
    }
    for (int point = 0; point < violinPoints; ++point) {
        EXPECT_NEAR(spread.density[point], plain[point] / std::ranges::max(plain), .01);
    }
}

}  // namespace
}  // namespace cellproof::plots
