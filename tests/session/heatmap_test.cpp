#include <algorithm>
#include <cmath>
#include <numeric>

#include "driven_session.hpp"

namespace cellproof {

class Heatmaps : public DrivenSession {
protected:
    Heatmaps() { send({{"do", "run"}, {"stage", "markers"}}); }

    Json arranged(const Json& request) { return parseJson(text("heatmap/" + jsonText(request)), "heatmap"); }
};

TEST_F(Heatmaps, ShowEachGenesExpressionGroupedByCluster) {
    const Json logged = arranged({{"z_scores", false}, {"markers", 2}});
    const std::vector<float> clusters = numbers("partition/recommended");
    const std::vector<int> cells = logged["cells"];
    ASSERT_EQ(cells.size(), clusters.size());
    EXPECT_TRUE(std::ranges::is_sorted(cells, {}, [&](int cell) { return clusters[cell]; }));
    ASSERT_EQ(logged["genes"].size(), 2 * (std::ranges::max(clusters) + 1));

    const std::vector<float> values = numbers(logged["values"]);
    const std::vector<float> scores = numbers(arranged({{"markers", 2}})["values"]);
    for (std::size_t row = 0; row < logged["genes"].size(); ++row) {
        const std::vector<float> gene = numbers("gene/" + logged["genes"][row].get<std::string>());
        const double mean = std::accumulate(gene.begin(), gene.end(), 0.0) / gene.size();
        double variance = 0;
        for (const float value : gene) variance += std::pow(value - mean, 2) / (gene.size() - 1);
        for (const int cell : cells) {
            ASSERT_EQ(values[row * cells.size() + cell], gene[cell]);
            ASSERT_NEAR(scores[row * cells.size() + cell], (gene[cell] - mean) / std::sqrt(variance), 1e-4);
        }
    }

    const Json trees = arranged({{"markers", 2}, {"gene_tree", true}, {"cell_tree", true}});
    EXPECT_TRUE(std::ranges::is_permutation(trees["cells"].get<std::vector<int>>(), cells));
    const std::vector<float> tree = trees["cell_tree"];
    ASSERT_EQ(tree.size(), 5 * (cells.size() - 1));
    EXPECT_EQ(std::abs(tree[0] - tree[2]), 1) << "the closest two cells are neighbours";
    EXPECT_EQ(tree.back(), 1);
    EXPECT_EQ(trees["gene_tree"].size(), 5 * (logged["genes"].size() - 1));
    EXPECT_EQ(arranged({{"genes", "selected"}})["genes"].size(), state()["summary"]["selected_genes"]);
}

TEST_F(Heatmaps, ReportUnknownGenesAndAnswerNothingToNonsense) {
    const Json listed =
        arranged({{"genes", "list"}, {"list", "['cd79a', \"NOSUCH\"];\r\nCD79A\t"}, {"gene_tree", true}});
    EXPECT_EQ(listed["genes"], Json::array({"CD79A"}));
    EXPECT_EQ(listed["notes"][0], "Not among the genes of this input: “NOSUCH”.");
    EXPECT_TRUE(arranged({{"genes", "list"}})["genes"].empty());
    for (const char* query : {"heatmap/{", "heatmap/[]", R"(heatmap/{"partition":"none"})",
                              R"(heatmap_values/{"genes":[-1],"z_scores":true})", "heatmap_values/{}"}) {
        EXPECT_FALSE(answers(query)) << query;
    }
}

TEST_F(Heatmaps, HideTheSampleUntilTheKeyOpensAndLeaveTheStudyAsItIs) {
    const Json sealed = arranged({{"cell_tree", true}});
    EXPECT_EQ(text("heatmap_columns"), "[]");
    EXPECT_FALSE(answers("heatmap_column/sample"));

    order("run");
    order("open_key");
    EXPECT_EQ(parseJson(text("heatmap_columns"), "columns")[0]["name"], "sample");
    EXPECT_EQ(numbers("heatmap_column/sample").size(), sealed["cells"].size());
    EXPECT_EQ(arranged({{"cell_tree", true}, {"z_scores", true}}), sealed);
    EXPECT_EQ(state()["summary"]["exploratory"], false);
}

}  // namespace cellproof
