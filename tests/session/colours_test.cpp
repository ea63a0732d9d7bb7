#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <numeric>

#include "driven_session.hpp"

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
}

TEST_F(Exploring, NoColumnThatGivesTheKeyAwayIsOfferedOrAnswered) {
    openTypedCells();
    for (const bool sealed : {true, false}) {
        useKey(sealed ? Json("type") : Json());
        for (const std::string column : {"type", "alias", "lineage", "subtype"}) {
            EXPECT_EQ(offered(column), !sealed) << column;
            for (const std::string& query : {"column/" + column, "number/" + column}) {
                EXPECT_EQ(answers(query), !sealed) << query;
            }
        }
        EXPECT_TRUE(offered("donor") && answers("column/donor") && answers("number/depth"));
    }
}

TEST_F(Exploring, TheSampleIsHiddenUntilItsKeyOpens) {
    order("run");
    EXPECT_FALSE(offered("sample") || answers("column/sample"));
    order("open_key");
    EXPECT_TRUE(offered("sample"));
    EXPECT_EQ(state()["summary"]["cells"], numbers("column/sample").size());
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

}  // namespace
}  // namespace cellproof
