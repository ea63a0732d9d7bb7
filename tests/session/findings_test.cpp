#include "../score/published_table.hpp"
#include "driven_session.hpp"
#include "features/blind/blind.hpp"
#include "features/doubts/doubts.hpp"

namespace cellproof {
namespace {

const std::vector<std::string> tubes{"b_cells", "cd14_monocytes", "cd34",    "cd4_t_helper", "regulatory_t",
                                     "naive_t", "memory_t",       "cd56_nk", "cytotoxic_t",  "naive_cytotoxic"};

std::string findingsOf(const Json& summary, const std::string& step) {
    std::string all;
    for (const Json& finding : summary.at("findings")) {
        if (finding.at("step") != step) continue;
        all += finding.at("title").get<std::string>() + ": " + finding.at("text").get<std::string>() + "\n";
    }
    return all;
}

testing::AssertionResult says(const std::string& text, const std::string& part) {
    return testing::AssertionResult(text.find(part) != std::string::npos) << text;
}

/// On two labels, a and b, whose recoveries are 0.8 and 0.7996.
Json tested(const std::string& prediction) {
    Contingency table(3, 2);
    table.at(0, 0) = 8000, table.at(0, 1) = 2000, table.at(1, 0) = 2004, table.at(1, 1) = 7996;
    const Plan plan = Plan(wholeCatalogue().rules()).with("/predictions", Json::array({Json::parse(prediction)}));
    return toJson(plan.get<Predictions>().predictions().at(0).test(table, {"a", "b", "empty"}));
}

TEST(Predictions, ThoseOfTheBloodPlanGiveThePublishedOutcomes) {
    const auto planned = Plan(wholeCatalogue().rules()).builtIn("zheng").get<Predictions>().predictions();
    const std::vector<std::pair<std::string, double>> published{{"passed", 0.9988}, {"passed", 0.9276},
                                                                {"failed", 0.0469}, {"failed", 0.2963},
                                                                {"passed", 0.5096}, {"passed", 0.0473}};
    ASSERT_EQ(planned.size(), published.size());
    for (std::size_t i = 0; i < published.size(); ++i) {
        const Json outcome = toJson(planned[i].test(publishedTable(byTube), tubes));
        EXPECT_EQ(outcome["outcome"], published[i].first) << i;
        // No value is published for the fifth. It is the purity of naive_cytotoxic, 11,775 / 23,104.
        EXPECT_NEAR(outcome["value"].get<double>(), published[i].second, 1e-4) << i;
    }
}

TEST(Predictions, ANearMissShowsEnoughDigits) {
    EXPECT_EQ(tested(R"({"measure": "recovery", "labels": ["a"], "value": 0.8})")["outcome"], "passed");
    const Json miss = tested(R"({"measure": "recovery", "labels": ["b"], "value": 0.8, "if_it_fails": "Oh."})");
    EXPECT_EQ(miss["text"], "The recovery of b is at least 0.80.");
    EXPECT_EQ(miss["outcome"], "failed");
    EXPECT_EQ(miss["detail"], "It is 0.7996. Oh.");
}

TEST(Predictions, ALabelThatReachesTheValueIsResolved) {
    EXPECT_EQ(tested(R"({"measure": "resolved", "labels": ["b"], "is": "at_most", "value": 0.7996})")["outcome"],
              "failed");
}

TEST(Predictions, WhatCannotBeMeasuredNeverPasses) {
    for (const char* prediction : {R"({"measure": "purity", "labels": ["c"], "value": 0})",
                                   R"({"measure": "purity", "labels": ["empty"], "value": 0})",
                                   R"({"measure": "resolved", "labels": [], "is": "at_most", "value": 1})",
                                   R"({"measure": "overlap", "labels": ["a", "a"], "value": 0})",
                                   R"({"measure": "pair", "labels": ["a", "b"]})"}) {
        EXPECT_EQ(tested(prediction)["outcome"], "not_testable") << prediction;
    }
}

TEST(Findings, SayWhenTheVerdictDependsOnTheStart) {
    Json summary = Json::parse(R"({
        "partitions": {"kmeans_chosen": {"title": "k-means", "clusters": 2, "baseline": "baseline_chosen"}},
        "stability": {"kmeans_chosen": {"reruns": 20, "against_primary": {"min": 0.4, "median": 0.4},
            "solutions": [{"partition": "s:0", "count": 8}, {"partition": "s:1", "count": 12}]}},
        "scores": {"tube": {"labels": 10, "determined_by_sample": false, "shuffle": {"passed": true}, "odd": [],
            "partitions": {"kmeans_chosen": {"ari": 0.01}},
            "verdicts": [{"partition": "kmeans_chosen", "against": "baseline_chosen", "outcome": "worse", "text": "",
                          "reruns": {"s:0": "worse", "s:1": "better"}}]}}})");
    Json steady = summary;
    steady["scores"]["tube"]["verdicts"][0]["reruns"]["s:1"] = "no_clear_difference";
    for (Json* given : {&summary, &steady}) {
        auto typed = fromJson<model::Summary>(*given);
        addConclusions(typed);
        *given = toJson(typed);
    }
    EXPECT_TRUE(says(findingsOf(summary, "start"), "does not beat the baseline, but 12 of 20 reruns would."));
    EXPECT_TRUE(says(findingsOf(steady, "start"), "The start changes the clusters"));
    EXPECT_FALSE(says(findingsOf(steady, "start"), "verdict"));
    EXPECT_FALSE(says(findingsOf(steady, "depth"), "Batch"));
}

using Scoring = DrivenSession;

TEST_F(Scoring, WithoutLabelsComparesTheClustersWithTheTechnicalPartition) {
    set("/until", "kmeans");
    for (const bool sealed : {true, false}) {
        if (!sealed) set("/keys", Json::array());
        const Json summary = order("run")["summary"];
        EXPECT_LT(summary["technical_ari"]["kmeans_told"].get<double>(), 0.5);
        EXPECT_TRUE(says(findingsOf(summary, "depth"), "follow measurement depth"));
        EXPECT_EQ(summary.contains("sample_ari"), !sealed);
        EXPECT_TRUE(says(findingsOf(summary, "depth"), sealed ? "cannot be separated" : "follow the samples"));
        EXPECT_EQ(summary["planned_predictions"].size(), 6);
    }
}

TEST_F(Scoring, WaitsForTheKeyAndMarksLaterChanges) {
    set("/until", "kmeans");
    EXPECT_FALSE(order("run")["summary"].contains("scores"));
    EXPECT_FALSE(answers("file/scores.csv") || answers("odd/kmeans_told/0/0/"));
    const Json summary = order("open_key")["summary"];
    EXPECT_TRUE(says(findingsOf(summary, "depth"), "Expression beats the baseline (k-means, told k = 10)"));
    EXPECT_EQ(summary.at("all_ari").at("kmeans:10"), summary["partitions"]["kmeans_told"]["ari"]);
    EXPECT_TRUE(says(text("file/scores.csv"), ",false\n"));
    EXPECT_FALSE(says(text("file/scores.csv"), ",true\n"));

    set("/predictions/0/partition", "absent");
    const Json later = order("run")["summary"];
    EXPECT_EQ(later["predictions"][0]["outcome"], "not_testable");
    EXPECT_TRUE(findingsOf(later, "predictions").starts_with("Exploratory: "));
    EXPECT_TRUE(says(text("file/scores.csv"), ",true\n"));
    EXPECT_FALSE(says(text("file/scores.csv"), ",false\n"));
}

TEST_F(Scoring, TheOddResultCheckSplitsTheCellsInThree) {
    order("run");
    order("open_key");
    const Json check = Json::parse(text("odd/kmeans_told/0/0/cd79a"));
    EXPECT_EQ(check["label"], "b_cells");
    EXPECT_EQ(check["gene"], "CD79A");
    const std::vector<float> labels = numbers("key/tube"), clusters = numbers("partition/kmeans_told");
    const std::vector<float> gene = numbers("gene/CD79A");
    std::map<std::string, std::pair<int, double>> naive;
    for (std::size_t cell = 0; cell < labels.size(); ++cell) {
        auto& part = naive[labels[cell] != 0 ? "others" : check["cluster"] == clusters[cell] ? "inside" : "rest"];
        ++part.first;
        part.second += gene[cell] > 0;
    }
    for (const auto& [name, part] : naive) {
        EXPECT_EQ(check[name]["cells"], part.first);
        EXPECT_EQ(check[name]["share"], part.second / part.first);
    }
    EXPECT_TRUE(says(text("odd/kmeans_told/0/0/no/such"), "There is no gene “no/such”"));
    EXPECT_FALSE(answers("odd/kmeans_told/0/10/") || answers("odd/kmeans_told/-1/0/") || answers("odd/"));
}

}  // namespace
}  // namespace cellproof
