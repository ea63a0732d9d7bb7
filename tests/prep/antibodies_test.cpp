#include "prep/antibodies.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "support/examples.hpp"

namespace cellproof {
namespace {

TEST(Antibodies, AreToldFromHashtagsAndControls) {
    for (const char* name : {"CD4", "CD8a_TotalSeqB", "PD-1", "IgD", "IgM", "IgG-Fc", "HLA-DR", "CD303", "B0072-CD4",
                             "CD11c|ITGAX|AHS0056|pAbO"})
        EXPECT_TRUE(marksAProtein(name)) << name;
    for (const char* name : {"HTO1", "HTO_A", "HTO-B", "Hashtag_3", "CMO301", "TotalSeq-B0251", "IgG2a-control", "IgG1",
                             "Mouse IgG2b k", "isotype_1", "SampleTag01_hs"})
        EXPECT_FALSE(marksAProtein(name)) << name;
}

TEST(Antibodies, LoseWhatSticksToACell) {
    const std::vector used{0, 1, 2, 3, 4};
    const Points levels = antibodyLevels(
        countsFrom({{9, 19, 29, 39, 49, 7}, {99, 199, 299, 399, 499, 0}, {9, 19, 29, 39, 499, 0}}), used);
    for (int antibody = 0; antibody < 5; ++antibody)
        EXPECT_NEAR(levels.row(0)[antibody], levels.row(1)[antibody], 1e-5);
    EXPECT_NEAR(levels.row(2)[4] - levels.row(0)[4], std::log(10), 1e-5);
}

TEST(Antibodies, JoinByTheirSignalAndNoiseDoesNot) {
    constexpr int cells = 400;
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        Random random(Seed{seed});
        Points components(cells, 2), levels(cells, 3);
        for (int cell = 0; cell < cells; ++cell) {
            const float first = cell % 2 == 0 ? 1 : -1, second = cell % 4 < 2 ? 1 : -1, unseen = cell % 8 < 4 ? 1 : -1;
            std::ranges::copy(std::array{first, second}, components.row(cell));
            std::ranges::copy(std::array{float(random.uniform() - 0.5), first + unseen, 2 * second}, levels.row(cell));
        }
        const std::vector<double> signal = antibodySignal(levels, components, Task());
        EXPECT_EQ(antibodySignal(levels, components, Task(3)), signal);
        EXPECT_LT(signal[0], 0.01);
        EXPECT_NEAR(signal[1], 0.5, 0.02);
        EXPECT_NEAR(signal[2], 1, 1e-9);

        std::vector<int> joined;
        const Points both = joinAntibodies(components, levels, std::array{0.0, 0.5, 1.0}, joined);
        EXPECT_EQ(joined, (std::vector{2, 1}));
        EXPECT_NEAR(both.row(0)[2], 2 * std::sqrt(2 / 6.083), 0.01);
        EXPECT_NEAR(both.row(0)[3], both.row(0)[2] * std::sqrt(0.5), 1e-5);
    }
}

}  // namespace
}  // namespace cellproof
