#include "plots/comparison.hpp"

#include <gtest/gtest.h>

#include "plots/printed_texts.hpp"

namespace cellproof::plots {
namespace {

model::Conditions drugTrial() {
    model::Conditions trial{.control = std::string("vehicle"), .treated = std::string("drug")};
    trial.samples =
        std::vector<model::Conditions::Sample>{{"A", false, 50, true}, {"B", true, 8, false}, {"C", true, 40, true}};
    trial.types = std::vector<model::Conditions::Type>{{"B cells", {10, 1, 30}}, {"T cells", {40, 7, 10}}};
    return trial;
}

TEST(ComparisonPlots, AVolcanoSaysItsCellTypeAndNamesTheClearestGeneOfEachSide) {
    model::ChangedGenes genes;
    for (int gene = 0; gene < 600; ++gene) {
        genes.gene.push_back("G" + std::to_string(gene));
        genes.logFoldChange.push_back((gene % 2 == 0 ? 1 : -1) * (1.5 + std::sin(gene)));
        genes.adjustedP.push_back(std::pow(10, -60. / (gene + 3)));
    }
    const Figure volcano = volcanoOf(drugTrial(), 1, genes);
    EXPECT_EQ(volcano.fileName(), "Volcano, T cells: drug against vehicle");
    EXPECT_NE(volcano.numbers().find("\nG0,1.5,1e-20"), std::string::npos);
    for (const float width : {412, 843}) expectWholeAndApart(volcano, width, {"G0", "G1", "Up in drug"});
}

TEST(ComparisonPlots, PathwaysAreTheFirstOfOneCollectionWithThoseThatRiseAbove) {
    std::vector<model::Pathway> sets{{"GO", "other"}};
    for (int set = 0; set < 20; ++set) sets.push_back({"Hallmark", "set " + std::to_string(set), set % 2 == 1, .01});
    EXPECT_EQ(collectionsOf(sets), (Texts{"GO", "Hallmark"}));
    const std::vector<model::Pathway> drawn = clearestPathways(sets, "Hallmark");
    ASSERT_EQ(drawn.size(), 12);
    EXPECT_EQ(drawn.front().title, "set 1");
    EXPECT_EQ(drawn.back().title, "set 10");
    expectWholeAndApart(pathwaysOf(drugTrial(), 0, drawn), 412, {"set 1", "set 10"});
}

TEST(ComparisonPlots, ProportionsLeaveOutTheSamplesThatTheTestDid) {
    const std::string numbers = proportionsOf(drugTrial()).numbers();
    EXPECT_NE(numbers.find("T cells,C,drug,10,40"), std::string::npos);
    EXPECT_EQ(numbers.find(",B,"), std::string::npos);
}

TEST(ComparisonPlots, AnUntestedGeneHasNoChangeInTheOverview) {
    const model::ChangeOverview overview{{"B cells", "T cells"},
                                         {{"ISG15", "particular", {2.5, std::nullopt}, {1, 0}}}};
    const Figure grid = overviewOf(drugTrial(), overview);
    EXPECT_NE(grid.numbers().find("ISG15,particular,T cells,,0"), std::string::npos);
    expectWholeAndApart(grid, 412, {"ISG15", "T cells", "Particular to one type"});
}

}  // namespace
}  // namespace cellproof::plots
