#include <algorithm>

#include "driven_session.hpp"

namespace cellproof {
namespace {

class QualitySession : public DrivenSession {
protected:
    Json filter() { return send({{"do", "run"}, {"stage", "filter"}})["summary"]; }
};

TEST_F(QualitySession, ListsWhatALimitRemovesWithoutBreakingTheSeal) {
    filter();
    const std::vector<float> genes = numbers("quality/genes");
    const auto below = std::ranges::lower_bound(genes, genes[30]) - genes.begin();
    set("/filter/min_genes", genes[30]);
    EXPECT_EQ(filter()["cells_set_aside"], below);
    const std::string sealed = text("file/removed.csv");
    EXPECT_EQ(std::ranges::count(sealed, '\n'), below + 1);
    EXPECT_NE(sealed.find("removed_1,,fewer than"), std::string::npos);
    EXPECT_FALSE(answers("quality/genes/b_cells"));

    set("/keys", Json::array());
    EXPECT_TRUE(done("filter")) << "Fixed limits are the same with any key.";
    EXPECT_EQ(text("file/removed.csv").find("removed_1"), std::string::npos);
    EXPECT_TRUE(answers("quality/genes/b_cells"));
}

TEST_F(QualitySession, RerunsOnlyWhenTheSampleStopsBeingTheKey) {
    set("/filter/min_genes", nullptr);
    set("/doublets/score", true);
    filter();
    set("/keys/0/name", "renamed");
    EXPECT_TRUE(done("quality") && done("doublets"));
    set("/keys", Json::array());
    EXPECT_FALSE(done("quality") || done("doublets"));
    EXPECT_TRUE(done("read"));
}

TEST_F(QualitySession, RemovesDoubletsOnlyWhenAsked) {
    set("/doublets/score", true);
    EXPECT_EQ(filter()["cells_set_aside"], 0);
    const auto high = std::ranges::count_if(numbers("measure/doublet"), [](float score) { return score > 0.05F; });
    ASSERT_GT(high, 0);
    set("/filter/max_doublet_score", 0.05);
    EXPECT_TRUE(done("doublets"));
    EXPECT_EQ(filter()["cells_set_aside"], high);
}

TEST_F(QualitySession, FlagsASingleSampleOnlyOnceItIsOpen) {
    set("/until", "kmeans");
    const auto flagged = [&] {
        return jsonText(state()["summary"]["partitions"]["kmeans_told"].at("flags")).find("one sample") !=
               std::string::npos;
    };
    order("run");
    EXPECT_FALSE(flagged());
    order("open_key");
    EXPECT_TRUE(flagged());
}

}  // namespace
}  // namespace cellproof
