#include "plots/groups.hpp"

#include <gtest/gtest.h>

namespace cellproof::plots {
namespace {

const std::vector<float> clusterOfNine{0, 0, 0, 1, 1, 2, 3, 4, -1};

model::Clustering fiveClusters() {
    model::Clustering clustering{.clusters = 5};
    clustering.names = std::optional(Texts{"T cells", "unresolved", "P10", "T cells", "P2"});
    return clustering;
}

TEST(NaturalOrder, ReadsDigitsAsNumbers) {
    const Texts sorted{"-3", "0.25", "0.5", "2", "10", "a", "B", "day 1b", "day 9", "day 010", "P2", "p2", "P10", "Pa"};
    for (std::size_t a = 0; a < sorted.size(); ++a) {
        for (std::size_t b = 0; b < sorted.size(); ++b)
            EXPECT_EQ(naturallyBefore(sorted[a], sorted[b]), a < b) << sorted[a] << " and " << sorted[b];
    }
}

TEST(ClusterGroups, PoolATypesClustersInTheColourOfItsFirst) {
    const Groups groups = clusterGroups(clusterOfNine, fiveClusters(), {});
    EXPECT_EQ(groups.names, (Texts{"P2", "P10", "T cells", "Cluster 1"}));
    EXPECT_EQ(groups.sizes, (std::vector{1, 1, 4, 2}));
    EXPECT_EQ(groups.groupOf, (std::vector{2, 2, 2, 3, 3, 1, 2, 0, -1}));
    EXPECT_EQ(groups.colours[2], clusterPalette(fiveClusters(), {})[0]);
    EXPECT_EQ(groups.leftOut(), "1 cell without a value for cell type is left out. ");
}

TEST(ClusterGroups, KeepTheirPlaceAndColourUnderANewName) {
    model::Presentation presentation{.order = {"P10", "T cells"}};
    presentation.colours["P10"] = "#102030";
    presentation.colours["T cells"] = "#405060";
    const model::Presentation renamed = withNewName(presentation, "P10", "Stem cells");
    EXPECT_EQ(renamed.order, (Texts{"P10", "Stem cells", "T cells"}));
    EXPECT_EQ(renamed.colours.at("Stem cells"), "#102030");
    EXPECT_EQ(toJson(withNewName(presentation, "P10", "T cells")), toJson(presentation));
}

TEST(ClusterGroups, FollowTheUsersOrderAndColoursPooledOrNot) {
    model::Presentation presentation{.order = {"T cells", "gone", "P10"}, .pooled = false};
    presentation.colours["T cells"] = "#102030";
    presentation.colours["P2"] = "no colour";
    const Groups groups = clusterGroups(clusterOfNine, fiveClusters(), presentation);
    EXPECT_EQ(groups.names, (Texts{"0 T cells", "3 T cells", "2 P10", "4 P2", "Cluster 1"}));
    EXPECT_EQ(codeOf(groups.colours[0]), "#102030");
    EXPECT_EQ(groups.colours[1], shadeOf(rgb(0x102030), 1));
    EXPECT_EQ(groups.colours[3], categoryColour(4));
}

TEST(ColumnGroups, LeaveOutEmptyLevelsAndCountCellsWithoutOne) {
    const Groups groups = columnGroups("age", std::vector<float>{0, 2, 2, -1, NAN}, {"P10", "P14", "P2"}, {});
    EXPECT_EQ(groups.names, (Texts{"P2", "P10"}));
    EXPECT_EQ(groups.colours, (std::vector{categoryColour(2), categoryColour(0)}));
    EXPECT_EQ(groups.leftOut(), "2 cells without a value for age are left out. ");
}

}  // namespace
}  // namespace cellproof::plots
