#include "prep/spike_ins.hpp"

#include <gtest/gtest.h>

#include "support/examples.hpp"

namespace cellproof {
namespace {

TEST(SpikeIns, AreFoundInEachSpellingButNoGeneIs) {
    const std::vector<std::string> names{
        "ERCC-00002", "ERCC.00130", "gSpikein_ERCC_00003", "Ercc-00004", "SIRV101", "r_HY1", "ERCC1", "ERCC6L2",
        "Ercc8",      "SIRT1"};
    Genes genes;
    genes.symbols = genes.ids = names;
    EXPECT_EQ(findSpikeIns(genes), (std::vector{0, 1, 2, 3, 4, 5}));
}

TEST(SpikeIns, LeaveTheOtherCountsAsTheyAre) {
    const CountMatrix left = withoutGenes(countsFrom({{1, 2, 3}, {0, 5, 0}, {4, 0, 6}}), std::vector{1});
    EXPECT_EQ(left.gene(0), (std::vector<float>{1, 0, 4}));
    EXPECT_EQ(left.gene(1), (std::vector<float>{0, 0, 0}));
    EXPECT_EQ(left.gene(2), (std::vector<float>{3, 0, 6}));
}

}  // namespace
}  // namespace cellproof
