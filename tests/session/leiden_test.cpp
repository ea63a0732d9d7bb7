#include <algorithm>

#include "driven_session.hpp"

namespace cellproof {
namespace {

class LeidenStudy : public DrivenSession {
protected:
    Json run() { return order("run")["summary"]; }
    static bool mentions(const Json& json, const std::string& words) {
        return jsonText(json).find(words) != std::string::npos;
    }
};

TEST_F(LeidenStudy, SweepsChoosesAndDrawsATree) {
    set("/until", "leiden");
    const Json summary = run();
    const Json& sweep = summary["sweeps"]["leiden"];
    ASSERT_EQ(sweep.size(), 20);
    EXPECT_EQ(sweep[2]["resolution"], 0.3);
    EXPECT_EQ(sweep[9]["partition"], "leiden:1");
    const Json& best = *std::max_element(
        sweep.begin(), sweep.end(), [](const Json& a, const Json& b) { return a["silhouette"] < b["silhouette"]; });
    EXPECT_EQ(summary["chosen_resolution"], best["resolution"]);
    EXPECT_EQ(numbers("partition/leiden"), numbers("partition/" + best["partition"].get<std::string>()));
    EXPECT_FALSE(summary.contains("stability"));

    const Json level = parseJson(text("tree/leiden"), "tree")[19];
    std::vector<int> arriving(level["sizes"].size());
    for (const Json& flow : level["flows"]) arriving[flow[1].get<int>()] += flow[2].get<int>();
    EXPECT_EQ(Json(arriving), level["sizes"]);
}

TEST_F(LeidenStudy, RecommendsWhatThePlanNamesOrSaysWhyNot) {
    set("/until", "kmeans");
    EXPECT_EQ(run()["partitions"]["recommended"]["same_as"], "kmeans_chosen");
    set("/until", "leiden");
    set("/recommended", "leiden:2.0");
    EXPECT_FALSE(mentions(run()["notes"], "takes its place"));
    EXPECT_EQ(numbers("partition/recommended"), numbers("partition/leiden:2"));
    set("/recommended", "leiden:7");
    const Json summary = run();
    EXPECT_EQ(summary["partitions"]["recommended"]["same_as"], "leiden");
    EXPECT_TRUE(mentions(summary["notes"], "“leiden:7” first, but this study has no such partition"));
}

TEST_F(LeidenStudy, GoesOnIfEveryResolutionGivesOneCluster) {
    set("/told_k", nullptr);
    set("/cells", 12);
    set("/leiden/max_resolution", 0.2);
    const Json summary = run();
    EXPECT_EQ(state()["complete"], true) << state()["error"];
    EXPECT_TRUE(summary.at("chosen_resolution").is_null());
    EXPECT_TRUE(mentions(summary["notes"], "only one cluster"));
    EXPECT_EQ(summary["partitions"]["recommended"]["same_as"], "kmeans_chosen");
}

TEST_F(LeidenStudy, RefusesResolutionsOutOfOrder) {
    EXPECT_TRUE(mentions(set("/leiden/min_resolution", 3)["error"], "is below the lowest, 3"));
}

TEST_F(LeidenStudy, ListsTheSolutionsOfTheReruns) {
    set("/recommended", "kmeans:19");
    const Json stability = run()["stability"];
    for (const std::string name : {"kmeans_chosen", "leiden", "recommended"}) {
        const Json& solutions = stability.at(name).at("solutions");
        int reruns = 0;
        for (const Json& solution : solutions) {
            reruns += solution["count"].get<int>();
            EXPECT_EQ(numbers("partition/" + solution["partition"].get<std::string>()) == numbers("partition/" + name),
                      solution["primary"].get<bool>());
        }
        EXPECT_EQ(reruns, 20);
        EXPECT_EQ(numbers("stability/" + name).size(), 300);
    }
    EXPECT_GT(stability["recommended"]["solutions"].size(), 2);
    EXPECT_LT(std::ranges::min(numbers("stability/recommended")), 1);
}

}  // namespace
}  // namespace cellproof
