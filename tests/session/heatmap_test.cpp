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

TEST_F(Heatmaps, ShowEachGenesExpressionAndItsTrees) {
    const Json genes = Json::array({"CD79A", "CD3D", "NKG7"});
    const Json logged = arranged({{"z_scores", false}, {"genes", genes}});
    const std::vector<int> cells = logged["cells"];
    ASSERT_EQ(cells.size(), numbers("partition/recommended").size());
    ASSERT_EQ(logged["genes"], genes);

    const std::vector<float> values = numbers(logged["values"]);
    const std::vector<float> scores = numbers(arranged({{"genes", genes}})["values"]);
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

    const Json trees = arranged({{"genes", genes}, {"gene_tree", true}, {"cell_tree", true}});
    EXPECT_TRUE(std::ranges::is_permutation(trees["cells"].get<std::vector<int>>(), cells));
    const std::vector<float> tree = trees["cell_tree"];
    ASSERT_EQ(tree.size(), 5 * (cells.size() - 1));
    EXPECT_EQ(std::abs(tree[0] - tree[2]), 1) << "the closest two cells are neighbours";
    EXPECT_EQ(tree.back(), 1);
    EXPECT_EQ(trees["gene_tree"].size(), 5 * (logged["genes"].size() - 1));
    EXPECT_EQ(arranged(Json::object())["genes"].size(), state()["summary"]["selected_genes"]);
}

TEST_F(Heatmaps, LeaveOutUnknownGenesAndAnswerNothingToNonsense) {
    EXPECT_EQ(arranged({{"genes", Json::array({"cd79a", "NOSUCH", "CD79A"})}, {"gene_tree", true}})["genes"],
              Json::array({"CD79A"}));
    EXPECT_TRUE(arranged({{"genes", Json::array({"NOSUCH"})}})["genes"].empty());
    for (const char* query :
         {"heatmap/{", "heatmap/[]", R"(heatmap_values/{"genes":[-1],"z_scores":true})", "heatmap_values/{}"}) {
        EXPECT_FALSE(answers(query)) << query;
    }
}

}  // namespace cellproof
