#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <numeric>

#include "driven_session.hpp"
#include "features/explore/violins.hpp"

namespace cellproof {
namespace {

class Exploring : public DrivenSession {
protected:
    ~Exploring() override { std::filesystem::remove_all(folder_); }

    Json write(const std::string& name, const std::string& content) {
        std::filesystem::create_directories(folder_);
        std::ofstream(folder_ / name) << content;
        return {{"path", (folder_ / name).string()}, {"name", name}};
    }

    void prepare() { send({{"do", "run"}, {"stage", "values"}}); }

    /// 120 cells of four types. Only type 0 has the gene MARK. The table arrives after the stage has run.
    void openTypedCells() {
        std::string counts = "gene", table = "barcode,type,alias,lineage,subtype,donor,depth\n";
        for (int cell = 0; cell < 120; ++cell) {
            const auto level = [](int number) { return "," + std::string(1, 'a' + number); };
            counts += ",C" + std::to_string(cell);
            table += "C" + std::to_string(cell) + level(cell % 4) + (cell == 5 ? "," : level(9 - cell % 4)) +
                     level(cell % 2) + level(cell % 8) + level(cell % 3) +
                     (cell == 7 ? "," : "," + std::to_string(cell) + ".5") + "\n";
        }
        Random random(Seed{1});
        for (int gene = 0; gene < 300; ++gene) {
            counts += gene == 0 ? "\nMARK" : "\nG" + std::to_string(gene);
            for (int cell = 0; cell < 120; ++cell) {
                counts += "," + std::to_string(gene == 0 ? 9 * (cell % 4 == 0) : random.below(5));
            }
        }
        send({{"do", "open"}, {"files", Json::array({write("counts.csv", counts + "\n")})}});
        prepare();
        send({{"do", "add_labels"}, {"file", write("labels.csv", table)}});
        useKey(nullptr);
    }

    void useKey(const Json& column) {
        ASSERT_EQ(send({{"do", "use_key"}, {"column", column}})["error"], nullptr);
        prepare();
    }

    bool offered(const std::string& column) const {
        const Json columns = state()["summary"].value("annotations", Json::array());
        return std::any_of(columns.begin(), columns.end(), [&](const Json& one) { return one["name"] == column; });
    }

    Json json(const std::string& query) { return parseJson(text(query), query); }

private:
    std::filesystem::path folder_ = std::filesystem::temp_directory_path() / "cellproof-exploring";
};

TEST_F(Exploring, ColumnsAndGenesColourTheSameCellsBeforeAnyClustering) {
    openTypedCells();
    ASSERT_FALSE(done("markers"));
    const std::vector<float> type = numbers("column/type"), gene = numbers("gene/mark"),
                             depth = numbers("number/depth");
    ASSERT_EQ(type.size(), 120);
    for (int cell = 0; cell < 120; ++cell) {
        EXPECT_EQ(gene[cell] > 0, type[cell] == 0);
        if (!std::isnan(depth[cell])) EXPECT_EQ(std::fmod(depth[cell], 4), type[cell] + .5);
    }
    EXPECT_EQ(std::ranges::count_if(depth, [](float value) { return std::isnan(value); }), 1);
    EXPECT_EQ(std::ranges::count(numbers("column/alias"), -1), 1);
    EXPECT_FALSE(offered("depth"));
    EXPECT_NE(jsonText(state()["summary"]["colourings"]).find("number/depth"), std::string::npos);

    const Json violins = json("violins/gene/MARK\ncolumn/type");
    EXPECT_GT(violins[0]["quartiles"][0], 0);
    EXPECT_EQ(violins[1]["quartiles"][4], 0);
    EXPECT_EQ(json("violins/number/depth\ncolumn/type")[3]["cells"], 29);
    EXPECT_EQ(json("composition/column/alias\ncolumn/lineage"), Json({{0, 30, 0, 30, 0}, {30, 0, 29, 0, 1}}));
}

TEST_F(Exploring, NoColumnThatGivesTheKeyAwayIsOfferedOrAnswered) {
    openTypedCells();
    for (const bool sealed : {true, false}) {
        useKey(sealed ? Json("type") : Json());
        for (const std::string column : {"type", "alias", "lineage", "subtype"}) {
            EXPECT_EQ(offered(column), !sealed) << column;
            for (const std::string& query :
                 {"column/" + column, "number/" + column, "violins/gene/MARK\ncolumn/" + column,
                  "violins/column/" + column + "\ncolumn/donor", "composition/column/donor\ncolumn/" + column,
                  "composition/column/" + column + "\ncolumn/donor"}) {
                EXPECT_EQ(answers(query), !sealed) << query;
            }
        }
        EXPECT_TRUE(offered("donor") && answers("column/donor") && answers("number/depth"));
    }
}

TEST_F(Exploring, TheSampleIsHiddenUntilItsKeyOpens) {
    order("run");
    const std::string composition = "composition/partition/recommended\ncolumn/sample";
    EXPECT_FALSE(offered("sample") || answers("column/sample") || answers(composition));
    order("open_key");
    EXPECT_TRUE(offered("sample"));
    int cells = 0;
    for (const auto& bar : json(composition).get<std::vector<std::vector<int>>>()) {
        cells = std::accumulate(bar.begin(), bar.end(), cells);
    }
    EXPECT_EQ(state()["summary"]["cells"], cells);
}

TEST_F(Exploring, AGeneSetIsScoredWithoutARunAndReportsUnknownGenes) {
    openTypedCells();
    set("/gene_sets/-", {{"name", "a/b"}, {"genes", {"mark", "MARK", "NOPE"}}});
    const Json sets = set("/gene_sets/-", {{"name", "none"}, {"genes", Json::array({"NOPE"})}})["summary"]["gene_sets"];
    EXPECT_EQ(sets[0]["genes"], 1);
    EXPECT_EQ(sets[0]["unknown"], Json::array({"NOPE"}));
    const std::vector<float> type = numbers("column/type"), score = numbers("geneset/a/b");
    for (std::size_t cell = 0; cell < type.size(); ++cell) EXPECT_EQ(score[cell] > 0, type[cell] == 0);
    EXPECT_FALSE(answers("geneset/none"));
    EXPECT_TRUE(sets[1].at("problem").get<std::string>().starts_with("It has no score, because none of its genes"));
}

TEST(GroupSpread, HasExactQuartilesAndTheDensityOfAPlainKernelSum) {
    const std::vector<model::Violin> small =
        spreadsOf(std::vector<float>{4, 1, NAN, 2, 9, 7, 50}, std::vector{0, 0, 0, 0, 0, 1, unassigned}, 3);
    EXPECT_EQ(small[0].quartiles, (std::array<double, 5>{1, 1.75, 3, 5.25, 9}));
    EXPECT_EQ(small[0].mean, 4);
    EXPECT_TRUE(small[1].cells == 1 && small[1].density.empty());
    EXPECT_EQ(small[2].cells, 0);

    Random random(Seed{3});
    std::vector<float> values(400);
    for (float& value : values) value = random.normal() + 5 * random.below(2);
    const model::Violin spread = spreadsOf(values, std::vector<int>(400), 1).front();
    double squares = 0;
    for (const float value : values) squares += std::pow(value - spread.mean, 2);
    const double bandwidth = std::sqrt(squares / 399) * std::pow(400, -.2);
    std::vector<double> plain(violinPoints);
    for (int point = 0; point < violinPoints; ++point) {
        const double at = std::lerp(spread.quartiles[0], spread.quartiles[4], point / (violinPoints - 1.));
        for (const float value : values) plain[point] += std::exp(-std::pow((value - at) / bandwidth, 2) / 2);
    }
    for (int point = 0; point < violinPoints; ++point) {
        EXPECT_NEAR(spread.density[point], plain[point] / std::ranges::max(plain), .01);
    }
}

}  // namespace
}  // namespace cellproof
