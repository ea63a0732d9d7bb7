#include "driven_session.hpp"

namespace cellproof {

using TsneStage = DrivenSession;

TEST_F(TsneStage, IsTheMainMapMidwayAndEndsTheSameAfterACancel) {
    set("/tsne/run", true);
    send({{"do", "run"}, {"stage", "umap"}});
    const Json run = {{"do", "run"}, {"stage", "tsne"}};
    session.command(jsonText(run));
    while (!done("tsne") || state()["summary"]["tsne"]["iterations_done"] == 0) ASSERT_TRUE(session.step());
    const Json maps = order("cancel")["summary"]["maps"];
    EXPECT_EQ(maps.size(), 2);
    EXPECT_EQ(maps[0]["query"], "map/tsne");
    EXPECT_LT(maps[0].at("share").get<double>(), 1);

    EXPECT_GT(send(run)["summary"]["tsne"]["kl_divergence"], 0);
    const std::vector<float> resumed = numbers("map/tsne");
    set("/tsne/iterations", 500);
    set("/tsne/iterations", 1000);
    EXPECT_FALSE(done("tsne"));
    send(run);
    EXPECT_EQ(numbers("map/tsne"), resumed);
}

TEST_F(TsneStage, NotesAClampedPerplexity) {
    set("/cells", 10);
    set("/tsne/run", true);
    set("/tsne/distance", "correlation");
    const Json summary = send({{"do", "run"}, {"stage", "tsne"}})["summary"];
    EXPECT_EQ(summary["tsne"]["iterations_done"], 1000);
    EXPECT_NE(jsonText(summary["notes"]).find("3.0 instead of 30.0"), std::string::npos);
}

}  // namespace cellproof
