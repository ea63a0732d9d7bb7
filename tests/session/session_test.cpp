#include "driven_session.hpp"

namespace cellproof {

TEST_F(DrivenSession, ASettingDropsOnlyWhatFollowsIt) {
    EXPECT_EQ(order("run")["complete"], true);
    set("/told_k", 25);
    EXPECT_TRUE(done("kmeans"));
    EXPECT_FALSE(done("baseline"));
    EXPECT_EQ(order("run")["summary"]["partitions"]["kmeans_told"]["clusters"], 25);
    set("/pca/components", 10);
    EXPECT_TRUE(done("genes"));
    EXPECT_FALSE(done("kmeans"));
}

TEST_F(DrivenSession, ARefusedCommandChangesNothing) {
    const Json before = order("run");
    const Json refused = set("/kmeans/starts", 2.5);
    EXPECT_EQ(refused["error"], "“Starts” (/kmeans/starts) must be a whole number from 1 to 1000, not 2.5.");
    const Json unread = send({{"do", "open"}, {"files", {{{"path", "/absent"}, {"name", "absent.mtx"}}}}});
    EXPECT_TRUE(unread["error"].is_string());
    EXPECT_EQ(unread["plan"], before["plan"]);
    EXPECT_EQ(unread["complete"], true);
}

TEST_F(DrivenSession, CancellingKeepsFinishedStages) {
    onProgress = [&](const std::string& json) {
        if (json.find("Sweeping k") != std::string::npos) session.command(R"({"do": "cancel"})");
    };
    EXPECT_EQ(order("run")["error"], nullptr);
    EXPECT_TRUE(done("pca"));
    EXPECT_FALSE(done("kmeans"));
    onProgress = [](const std::string&) {};
    EXPECT_EQ(order("run")["complete"], true);
}

TEST_F(DrivenSession, ASettingChangedDuringItsStageIsUsed) {
    onProgress = [&](const std::string& json) {
        if (json.find("Sweeping k") == std::string::npos) return;
        session.command(R"({"do": "set", "setting": "/kmeans/max_k", "value": 5})");
    };
    EXPECT_EQ(order("run")["summary"]["sweeps"]["kmeans"].size(), 4);
}

TEST_F(DrivenSession, TheKeyStaysSealedUntilTheStudyIsFrozen) {
    EXPECT_TRUE(order("open_key")["error"].is_string());
    EXPECT_EQ(order("run")["key"], "sealed");
    EXPECT_FALSE(answers("key/tube"));
    EXPECT_FALSE(answers("table/kmeans_told/tube"));
    EXPECT_EQ(text("file/cells.csv").find("b_cells"), std::string::npos);

    const Json summary = order("open_key")["summary"];
    EXPECT_EQ(numbers("key/tube").size(), 300);
    EXPECT_NE(text("file/cells.csv").find("b_cells"), std::string::npos);
    EXPECT_EQ(parseJson(text("table/kmeans:10/tube"), "").at("ari"),
              summary["partitions"]["kmeans_told"]["ari"]["tube"]);
}

TEST_F(DrivenSession, AChangeAfterOpeningIsExploratory) {
    order("run");
    const Json frozen = order("open_key")["summary"];
    EXPECT_EQ(frozen["exploratory"], false);
    set("/told_k", 6);
    const Json changed = order("run")["summary"];
    EXPECT_EQ(changed["exploratory"], true);
    EXPECT_EQ(changed.at("freeze"), frozen.at("freeze"));
    EXPECT_NE(changed["partitions"]["kmeans_told"].at("ari"), frozen["partitions"]["kmeans_told"]["ari"]);
}

}  // namespace cellproof
