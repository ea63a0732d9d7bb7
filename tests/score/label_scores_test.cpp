#include "score/label_scores.hpp"

#include <gtest/gtest.h>

#include "published_table.hpp"
#include "score/ami.hpp"
#include "support/reference.hpp"

namespace cellproof {
namespace {

using Texts = std::vector<std::string>;
enum Tube : int { b, monocyte, cd34, helper, regulatory, naive, memory, nk, cytotoxic, naiveCytotoxic };

TEST(LabelScores, GiveThePublishedValuesOfAllSixPredictions) {
    const Contingency table = publishedTable(byTube);
    const std::vector<LabelFit> fits = fitOfEachLabel(table);
    EXPECT_NEAR(fits[b].recovery, 0.9988, 5e-5);
    EXPECT_NEAR(fits[monocyte].recovery, 0.9276, 5e-5);
    EXPECT_NEAR(overlap(table, nk, cytotoxic), 0.0469, 5e-5);
    EXPECT_NEAR(fits[cd34].recovery, 0.2963, 5e-5);
    EXPECT_LT(bestResolved(table, std::vector<int>{helper, regulatory, naive, memory, cytotoxic, naiveCytotoxic}), 0.8);
    EXPECT_NEAR(pairScore(table, helper, naive), 0.0473, 5e-5);
    EXPECT_NEAR(pairScore(table, naive, memory), 0.4917, 5e-5);
    EXPECT_DOUBLE_EQ(bestResolved(table, std::vector<int>{b, naive}), 10073.0 / 10472);
}

TEST(LabelScores, PooledLabelsScoreAsTheirLineage) {
    const LabelFit pooled = fitOfLabels(publishedTable(byTube), std::vector<int>{cytotoxic, naiveCytotoxic});
    const LabelFit lineage = fitOfEachLabel(publishedTable(byLineage)).back();
    EXPECT_EQ(pooled.cluster, 1);
    EXPECT_EQ(pooled.recovery, lineage.recovery);
    EXPECT_EQ(pooled.purity, lineage.purity);
}

TEST(NameScores, NeedHalfOfAClusterAndIgnoreCase) {
    const Texts labels{"B cells", "NK", "T"};
    const Annotation key{"", labels, {0, 0, 1, 2, 0, 1, 2, 2, 2, unassigned}};
    const Contingency table = tabulate(key, numberBySize(std::vector{0, 0, 0, 0, 1, 1, 1, 2, 2, 3}));
    const NameScore score = scoreNames(table, labels, Texts{"b CELLS", "", "NK", "T"});
    EXPECT_EQ(score.truth, (Texts{"B cells", "unresolved", "T", "unresolved"}));
    EXPECT_EQ(score.right, (std::vector{true, true, false, false}));
    EXPECT_DOUBLE_EQ(score.cellShare, 7.0 / 9);
    EXPECT_TRUE(sharesName(labels, Texts{"x", "nk"}));
    EXPECT_FALSE(sharesName(Texts{"unresolved", "b_cells"}, Texts{"unresolved", "B cells"}));
}

TEST(Ami, MatchesScikitLearn) {
    const Reference reference("agreement");
    for (int i = 0; i < reference.size("cases"); ++i) {
        const std::string path = "cases/" + std::to_string(i);
        const Contingency table = tabulate(numberBySize(reference.integers(path + "/labels")),
                                           numberBySize(reference.integers(path + "/clusters")));
        EXPECT_NEAR(adjustedMutualInformation(table), reference.number(path + "/ami"), 1e-10);
    }
}

}  // namespace
}  // namespace cellproof
