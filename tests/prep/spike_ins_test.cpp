#include "prep/spike_ins.hpp"

#include <gtest/gtest.h>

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

}  // namespace
}  // namespace cellproof
