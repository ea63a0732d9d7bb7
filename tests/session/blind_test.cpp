#include "base/lists.hpp"
#include "driven_session.hpp"

namespace cellproof {
namespace {

class BlindStudy : public DrivenSession {
protected:
    BlindStudy() {
        set("/kmeans/max_k", 3);
        set("/leiden/max_resolution", 0.2);
        set("/stability/reruns", 2);
        set("/scoring", {{"permutations", 100}, {"resamples", 100}});
    }

    Json predict(const std::string& prediction) { return set("/predictions/-", Json::parse(prediction)); }
    Json check(const std::string& record) { return send({{"do", "check_freeze"}, {"name", "f"}, {"text", record}}); }
    Texts keyNames() const {
        return listFrom(state().at("summary").at("keys"), [](const Json& key) { return std::string(key.at("name")); });
    }
    static bool refuses(const Json& state, const std::string& words) {
        return jsonText(state.at("error")).find(words) != std::string::npos;
    }
};

TEST_F(BlindStudy, ScoresFollowChangesAfterTheKeyIsOpen) {
    set("/until", "kmeans");
    order("run");
    order("open_key");
    const Json added = predict(R"({"measure": "purity", "labels": ["B cells"], "key": "lineage", "value": 0.5})");
    EXPECT_EQ(added.at("summary").at("predictions").at(6).at("outcome"), "passed");
    EXPECT_EQ(added.at("summary").at("exploratory"), true);
    const Json shuffled = set("/scoring/permutations", 199).at("summary");
    EXPECT_EQ(shuffled.at("scores").at("tube").at("partitions").at("kmeans_told").at("p"), 0.005);
    const Json renamed = set("/keys/1/name", "family").at("summary");
    EXPECT_EQ(renamed.at("predictions").at(6).at("key"), "family");
    EXPECT_EQ(renamed.at("predictions").at(6).at("outcome"), "passed");
}

TEST_F(BlindStudy, SaysWhenAFreezeEndsAndForgetsAnEarlierCheck) {
    set("/until", "kmeans");
    order("run");
    const std::string hash = order("freeze").at("summary").at("freeze");
    std::string record = text("file/freeze.json");
    EXPECT_EQ(check(record).at("summary").at("freeze_check").at("matches"), true);
    const Json altered = check(record.replace(record.find("zheng"), 5, "other"));
    EXPECT_TRUE(refuses(altered, "has been altered"));
    EXPECT_FALSE(altered.at("summary").contains("freeze_check"));

    const Json changed = set("/scoring/permutations", 200).at("summary");
    EXPECT_FALSE(changed.contains("freeze"));
    EXPECT_EQ(changed.at("discarded_freeze"), hash);
    order("undo");
    const Json again = order("freeze").at("summary");
    EXPECT_EQ(again.at("freeze"), hash);
    EXPECT_FALSE(again.contains("discarded_freeze"));
}

TEST_F(BlindStudy, APlanKeepsItsKeysOfTheChosenColumn) {
    send({{"do", "choose_plan"}, {"name", "standard"}});
    send({{"do", "use_key"}, {"column", "sample"}});
    predict(R"({"measure": "purity", "labels": ["b_cells"], "key": "sample", "value": 0.5})");
    const Json chosen = send({{"do", "choose_plan"}, {"name", "zheng"}});
    EXPECT_EQ(keyNames(), (Texts{"tube", "lineage"}));
    EXPECT_EQ(chosen.at("plan").at("predictions").at(0).at("key"), "tube");
}

TEST_F(BlindStudy, RefusesWhatCouldNeverBeTestedOrSwept) {
    const Json plan = state().at("plan");
    EXPECT_TRUE(refuses(predict(R"({"measure": "overlap", "labels": ["cd34", "cd34"], "value": 0.5})"), "different"));
    EXPECT_TRUE(refuses(predict(R"({"measure": "purity", "labels": ["cd34"], "value": -0.5})"), "below 0"));
    EXPECT_TRUE(refuses(predict(R"({"measure": "purity", "labels": ["cd35"], "value": 0.5})"), "no label “cd35”"));
    EXPECT_TRUE(
        refuses(predict(R"({"measure": "purity", "labels": ["cd34"], "other_labels": ["cd34"]})"), "themselves"));
    EXPECT_TRUE(refuses(set("/kmeans/min_k", 4), "is above the largest, 3"));
    EXPECT_EQ(state().at("plan"), plan);
    set("/cells", 100);
    EXPECT_TRUE(refuses(set("/told_k", 101), "only 100 cells"));

    const Json merged = set("/keys/0/mapping", {{"b_cells", "B"}});
    EXPECT_EQ(merged.at("summary").at("untestable_predictions").size(), 1);
}

TEST_F(BlindStudy, UntouchedClustersKeepTheRulesName) {
    order("run");
    const Json groups = Json::parse(text("names/kmeans_told")).at("groups");
    const auto namings = [&] {
        return state().at("summary").at("scores").at("lineage").at("partitions").at("kmeans_told").at("names");
    };
    order("open_key");
    const Json rule = namings().at("rule");
    EXPECT_FALSE(namings().contains("own"));
    const int right =
        placesWhere(10, [&](int cluster) { return rule.at("clusters").at(cluster).at("right") == true; }).at(0);
    set("/names/own/-", {{"groups", groups}, {"cluster", right}, {"name", "My cells"}});
    order("run");
    const Json own = namings().at("own");
    EXPECT_GT(own.at("right"), 0);
    EXPECT_EQ(own.at("right"), rule.at("right").get<int>() - 1);
    for (int cluster = 0; cluster < 10; ++cluster) {
        if (cluster != right) EXPECT_EQ(own.at("clusters").at(cluster), rule.at("clusters").at(cluster));
    }
    EXPECT_EQ(own.at("clusters").at(right).at("scored"), false);
}

}  // namespace
}  // namespace cellproof
