#include "driven_session.hpp"

namespace cellproof {

using MapStages = DrivenSession;

TEST_F(MapStages, ShowTheUmapMidwayAndEndTheSameAfterACancel) {
    const Json run = {{"do", "run"}, {"stage", "umap"}};
    session.command(jsonText(run));
    while (!done("umap")) ASSERT_TRUE(session.step());
    const auto midway = std::get<std::vector<float>>(session.query("map/umap"));
    EXPECT_LT(state()["summary"]["maps"][0]["share"].get<double>(), 1);
    order("cancel");
    EXPECT_EQ(numbers("map/umap"), midway);

    EXPECT_EQ(send(run)["summary"]["umap"]["epochs_done"], 500);
    const std::vector<float> resumed = numbers("map/umap");
    EXPECT_EQ(resumed.size(), numbers("map/pca").size());
    EXPECT_NE(resumed, midway);

    set("/umap/epochs", 500);
    EXPECT_TRUE(done("neighbours"));
    EXPECT_FALSE(done("umap"));
    send(run);
    EXPECT_EQ(numbers("map/umap"), resumed);
}

TEST_F(MapStages, NoteWhatTheyClamp) {
    set("/cells", 5);
    set("/umap/min_dist", 2);
    const Json summary = send({{"do", "run"}, {"stage", "umap"}})["summary"];
    EXPECT_EQ(summary["neighbours"]["count"], 5);
    EXPECT_NE(jsonText(summary["notes"]).find("5 neighbours instead of 15"), std::string::npos);
    EXPECT_NE(jsonText(summary["notes"]).find("1.00 instead of 2.00"), std::string::npos);
}

}  // namespace cellproof
