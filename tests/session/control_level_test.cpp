

#include <gtest/gtest.h>

#include <vector>
#include "features/conditions/conditions.hpp"

namespace cellproof {
namespace {

TEST(ControlLevel, IsFoundByNameInEitherOrder) {
    for (const Texts& pair : std::vector<Texts>{{"PBS", "LPS"},
                                                {"pre", "post"},
                                                {"Healthy", "Tumour"},
                                                {"CTRL", "STIM"},
                                                {"untreated", "treated"},
                                                {"non-infected", "infected"},
                                                {"WT_PBS", "WT_LPS"},
                                                {"day0", "day10"},
                                                {"0 h", "0.5 h"},
                                                {"False", "True"},
                                                {"wild type", "KO"},
                                                {"Pre-treatment", "On-treatment"},
                                                {"IFN-", "IFN+"},
                                                {"Adjacent normal", "Carcinoma"}}) {
        EXPECT_EQ(controlAmong(pair), 0) << pair[0];
        EXPECT_EQ(controlAmong(Texts{pair[1], pair[0]}), 1) << pair[0];
    }
    EXPECT_EQ(controlAmong(Texts{"high", "vehicle", "low"}), 1);
}

TEST(ControlLevel, IsNotGuessedFromOrderOrPartsOfWords) {
    for (const Texts& pair : std::vector<Texts>{{"A", "B"},
                                                {"prednisone", "aspirin"},
                                                {"Wtap KO", "Mettl3 KO"},
                                                {"PBS", "DMSO"},
                                                {"day 10", "day 20"},
                                                {"WT LPS", "KO PBS"}}) {
        EXPECT_EQ(controlAmong(pair), std::nullopt) << pair[0];
    }
}

}  // namespace
}  // namespace cellproof
