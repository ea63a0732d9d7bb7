#include <algorithm>
#include <numeric>
#include <set>
#include <sstream>

#include "driven_session.hpp"

namespace cellproof {
namespace {

class SelectionsTest : public DrivenSession {
protected:
    using Marks = std::vector<float>;

    SelectionsTest() { runTo("values"); }

    void runTo(const std::string& stage) { send({{"do", "run"}, {"stage", stage}}); }
    Json select(const Json& rule, const std::string& name, const std::string& mode = "new") {
        return send({{"do", "select"}, {"rule", rule}, {"name", name}, {"mode", mode}});
    }
    Marks marksOf(const std::string& name) {
        return numbers("picked/" + jsonText({{"by", "selection"}, {"selection", name}}));
    }
    static Json depthGate(const Json& from, const Json& to) {
        return {{"by", "gate"}, {"measure", "measure/total"}, {"from", from}, {"to", to}};
    }
    float depthAt(double share) {
        Marks totals = numbers("measure/total");
        std::ranges::sort(totals);
        return totals[static_cast<std::size_t>(share * totals.size())];
    }
    Marks depthsBetween(float low, float high) {
        Marks marks = numbers("measure/total");
        for (float& mark : marks) mark = mark >= low && mark <= high ? 1 : 0;
        return marks;
    }
    static int sizeOf(const Marks& marks) { return static_cast<int>(std::ranges::count(marks, 1.f)); }
    static bool mentions(const Json& text, const std::string& part) {
        return text.is_string() && text.get<std::string>().find(part) != std::string::npos;
    }
    Json compare(const Json& first, const Json& second) {
        return set("/comparison", {{"first", first}, {"second", second}})["summary"]["comparison"];
    }
};

TEST_F(SelectionsTest, GatesCombineAsSetsDo) {
    const float low = depthAt(.2), middle = depthAt(.5), high = depthAt(.8);
    select(depthGate(low, middle), "a");
    EXPECT_EQ(marksOf("a"), depthsBetween(low, middle));
    select(depthGate(middle, nullptr), "a", "add");
    EXPECT_EQ(marksOf("a"), depthsBetween(low, 1e9));
    select(depthGate(nullptr, high), "a", "intersect");
    EXPECT_EQ(marksOf("a"), depthsBetween(low, high));
    select(depthGate(nullptr, middle), "a", "subtract");
    EXPECT_EQ(marksOf("a"), depthsBetween(middle + 1, high));

    EXPECT_TRUE(mentions(select(depthGate(0, nullptr), "a", "subtract")["error"], "would leave no cell"));
    EXPECT_EQ(marksOf("a"), depthsBetween(middle + 1, high));
    EXPECT_EQ(select(depthGate(low, high), "a")["summary"]["selections"][1]["name"], "a 2");
}

TEST_F(SelectionsTest, ALassoKeepsWhatItCirclesEvenTwice) {
    runTo("pca");
    const Marks positions = numbers("map/pca");
    Marks expected;
    for (std::size_t i = 0; i < positions.size(); i += 2) expected.push_back(positions[i] > 0 || positions[i + 1] > 0);
    const Json once = parseJson("[[0,0],[0,-999],[999,-999],[999,999],[-999,999],[-999,0]]", "outline");
    Json twice = once;
    twice.insert(twice.end(), once.begin(), once.end());
    select({{"by", "lasso"}, {"map", "map/pca"}, {"outline", once}}, "once");
    select({{"by", "lasso"}, {"map", "map/pca"}, {"outline", twice}}, "twice");
    EXPECT_EQ(marksOf("once"), expected);
    EXPECT_EQ(marksOf("twice"), expected);
}

TEST_F(SelectionsTest, SurvivesAFilterAndNeverLandsOnOtherCells) {
    const float low = depthAt(.3), high = depthAt(.34);
    select(depthGate(low, high), "few");
    select(depthGate(low, nullptr), "many");
    const std::size_t before = marksOf("few").size();
    Marks genes = numbers("measure/genes");
    std::ranges::sort(genes);
    ASSERT_TRUE(set("/filter/min_genes", genes[genes.size() / 3])["error"].is_null());
    runTo("values");
    EXPECT_LT(marksOf("few").size(), before);
    EXPECT_EQ(marksOf("few"), depthsBetween(low, high));
    EXPECT_EQ(marksOf("many"), depthsBetween(low, 1e9));

    const std::string cells = state()["plan"]["selections"][0]["cells"];
    for (const std::string& damaged : {cells + "A", cells.substr(0, cells.size() - 1), cells + "(4000000000)"}) {
        EXPECT_TRUE(set("/selections/0/cells", damaged)["summary"]["selections"][0].contains("problem"));
    }
    set("/seed", 99);
    runTo("values");
    EXPECT_TRUE(mentions(state()["summary"]["selections"][1]["problem"], "another seed"));
}

TEST_F(SelectionsTest, TheSealHoldsBackAnnotationsAndBarcodes) {
    const std::string column = state()["plan"]["keys"][0]["column"];
    const std::string label = parseJson(text("levels/" + column), "levels")[0];
    const Json rule = {{"by", "annotation"}, {"column", column}, {"values", {label}}};
    EXPECT_TRUE(mentions(select(rule, "label")["error"], "until the key is open"));
    EXPECT_FALSE(answers("picked/" + jsonText(rule)));
    EXPECT_TRUE(select(depthGate(0, nullptr), "all")["summary"].contains("barcodes_refused"));
    EXPECT_FALSE(answers("file/barcodes-1.csv"));

    set("/keys", Json::array());
    runTo("values");
    select(rule, "label");
    std::istringstream file(text("file/barcodes-2.csv"));
    std::set<std::string> rows;
    std::string row;
    std::getline(file, row);
    while (std::getline(file, row)) {
        EXPECT_TRUE(mentions(row, "," + label + ",label")) << row;
        rows.insert(row);
    }
    EXPECT_EQ(rows.size(), sizeOf(marksOf("label")));
    EXPECT_FALSE(answers("file/barcodes-3.csv"));
}

TEST_F(SelectionsTest, OverlapsAreResolvedAndNamed) {
    const float low = depthAt(.3), high = depthAt(.7);
    select(depthGate(nullptr, high), "shallow");
    select(depthGate(low, nullptr), "deep");
    select(depthGate(low, high), "middle");
    const int shared = sizeOf(marksOf("middle")), deep = sizeOf(marksOf("deep"));

    Json comparison = compare("deep", "shallow");
    EXPECT_EQ(comparison["cells_first"], deep - shared);
    EXPECT_EQ(comparison["cells_second"], sizeOf(marksOf("shallow")) - shared);
    EXPECT_TRUE(mentions(comparison["overlap"], "share " + std::to_string(shared) + " cells"));
    EXPECT_TRUE(mentions(compare("deep", "deep")["problem"], "the same cells"));
    EXPECT_FALSE(answers("file/comparison.csv"));
    comparison = compare("middle", "deep");
    EXPECT_EQ(comparison["cells_first"], shared);
    EXPECT_EQ(comparison["cells_second"], deep - shared);

    EXPECT_EQ(send({{"do", "rename_selection"}, {"name", "deep"}, {"to", "full"}})["summary"]["comparison"]["second"],
              "the rest of full");
    EXPECT_TRUE(mentions(send({{"do", "rename_selection"}, {"name", "full"}, {"to", "middle"}})["error"], "Another"));
    EXPECT_FALSE(send({{"do", "remove_selection"}, {"name", "full"}})["summary"].contains("comparison"));
}

TEST_F(SelectionsTest, AClusterAgainstTheRestGivesItsMarkers) {
    runTo("markers");
    const Json markers = parseJson(text("markers/recommended"), "markers");
    for (const int cluster : {0, 1}) {
        const std::string name = "cluster " + std::to_string(cluster);
        select({{"by", "clusters"}, {"partition", "recommended"}, {"clusters", {cluster}}}, name);
        const Json comparison = compare(name, nullptr);
        EXPECT_EQ(comparison["cells_first"], markers["sizes"][cluster]);
        const Json table = parseJson(text(comparison["query"]), "table");
        for (int rank = 0; rank < 5; ++rank) {
            const Json& marker = markers["top"][cluster][rank];
            EXPECT_EQ(table["gene"][rank], marker["gene"]);
            EXPECT_NEAR(table["z"][rank], marker["z"], 1e-4);
            EXPECT_NEAR(table["log_fold_change"][rank], marker["log_fold_change"], 1e-3);
        }
        const std::string file = text("file/comparison.csv");
        EXPECT_TRUE(file.substr(file.find('\n') + 1).starts_with(table["gene"][0].get<std::string>() + ","));
    }
}

}  // namespace
}  // namespace cellproof
