#include "features/methods/methods.hpp"

#include <algorithm>

#include "driven_session.hpp"

namespace cellproof {
namespace {

const Texts methods{"hdbscan", "dbscan", "agglomerative", "birch", "gaussian_mixture", "mean_shift", "kmeans"};

class MethodStudy : public DrivenSession {
protected:
    MethodStudy() {
        set("/methods/run", true);
        set("/recommended", "hdbscan");
        set("/stability/reruns", 2);
        set("/scoring/permutations", 100);
        set("/scoring/resamples", 100);
    }

    Json summaryAfter(const std::string& command) {
        const Json after = order(command);
        EXPECT_EQ(after["error"], nullptr);
        EXPECT_EQ(after["complete"], true);
        return after["summary"];
    }
};

TEST_F(MethodStudy, EveryMethodIsDescribedAndScored) {
    summaryAfter("run");
    Json summary = summaryAfter("open_key");
    EXPECT_EQ(summary["partitions"]["recommended"]["same_as"], "hdbscan");
    EXPECT_EQ(summary["methods"]["kmeans"]["settings"]["clusters"], 10);
    for (const std::string& name : methods) {
        Json& partition = summary["partitions"][name];
        EXPECT_EQ(partition["names"].size(), partition["clusters"]) << name;
        EXPECT_EQ(partition["unassigned"], std::ranges::count(numbers("partition/" + name), -1.f)) << name;
        EXPECT_GT(partition["ari"].front(), 0.05) << name;
        EXPECT_TRUE(answers("markers/" + name)) << name;
        EXPECT_FALSE(summary["methods"][name]["settings"].empty()) << name;
        for (const Json& used : summary["methods"][name]["settings"]) EXPECT_FALSE(used.is_null()) << name;
    }
    EXPECT_EQ(summary["agreement"]["partitions"].size(), methods.size() + 1);
    EXPECT_EQ(summary["agreement"]["partitions"].back(), "leiden");
}

TEST_F(MethodStudy, ASettingRerunsItsMethodAlone) {
    set("/told_k", nullptr);
    Json summary = summaryAfter("run");
    EXPECT_EQ(summary["method_input"].at("clusters"), summary["partitions"]["hdbscan"]["clusters"]);
    set("/methods/hdbscan/min_cluster_size", 40);
    for (const std::string& name : methods)
        EXPECT_EQ(done(name == "kmeans" ? "kmeans_compared" : name), name != "hdbscan");
    summary = send({{"do", "run"}, {"stage", "agreement"}})["summary"];
    EXPECT_GE(summary["partitions"]["hdbscan"]["sizes"].back(), 40);
    EXPECT_FALSE(done("markers"));
}

TEST_F(MethodStudy, SurvivesARefusalAndNothingButNoise) {
    set("/told_k", nullptr);
    set("/methods/on", "components");
    set("/methods/hdbscan/min_cluster_size", 290);
    set("/methods/agglomerative/distance", "manhattan");
    set("/methods/mean_shift/bandwidth", 1e-4);
    summaryAfter("run");
    Json summary = summaryAfter("open_key");
    EXPECT_EQ(summary["methods"]["agglomerative"]["refused"], true);
    EXPECT_FALSE(summary["partitions"].contains("agglomerative"));
    EXPECT_EQ(summary["partitions"]["mean_shift"]["clusters"], 200);
    EXPECT_EQ(summary["partitions"]["recommended"]["unassigned"], 300);
    EXPECT_EQ(summary["partitions"]["recommended"]["ari"].front(), 0);
    EXPECT_NE(text("file/cells.csv").find(",-1,"), std::string::npos);
    for (const char* query : {"markers/recommended", "names/recommended", "file/markers.csv", "file/scores.csv"}) {
        EXPECT_TRUE(answers(query)) << query;
    }
}

TEST(MethodLimit, ASampleIsExtendedToAllCells) {
    MethodInput input;
    input.points = Points(200, 2);
    input.clusters = 2;
    std::vector<int> sides;
    for (int cell = 0; cell < 200; ++cell) {
        sides.push_back(cell % 2);
        input.points.row(cell)[0] = 1000.f * sides.back() + cell;
    }
    const auto cluster = [](const MethodCall& call) {
        return kmeans(call.points, {call.clusters}, call.task).partition;
    };
    const MethodFit fit =
        fitMethod({.title = "k-means", .mostOnMap = 30}, input, KMeansSettings(), Seeds(), Task(), cluster);
    EXPECT_EQ(fit.sampled, 30);
    EXPECT_EQ(fit.partition, numberBySize(sides));
    EXPECT_EQ(fit.partitions().at(0).title, "k-means, from a sample");
    EXPECT_NE(fit.notes.at(0).find("at most 30 cells"), std::string::npos);
}

}  // namespace
}  // namespace cellproof
