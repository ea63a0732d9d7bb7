#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>

#include "driven_session.hpp"
#include "io/droplets.hpp"

namespace cellproof {
namespace {

class Reading : public DrivenSession {
protected:
    ~Reading() override { std::filesystem::remove_all(folder_); }

    Json write(const std::string& name, const std::string& text) {
        std::filesystem::create_directories(folder_);
        std::ofstream(folder_ / name) << text;
        return {{"path", (folder_ / name).string()}, {"name", name}};
    }

    /// Forty cells with twenty genes, the first called CD4. Every other cell has 8 counts of an antibody of that name.
    Json openCells(const std::string& addingLabels = "add_labels") {
        std::string barcodes, features, entries, labels = "barcode,type\n";
        for (int gene = 0; gene < 20; ++gene) {
            const std::string name = gene == 0 ? "CD4" : "G" + std::to_string(gene);
            features += name + "\t" + name + "\tGene Expression\n";
        }
        Random random(Seed{1});
        for (int cell = 1; cell <= 40; ++cell) {
            const auto add = [&](int gene, int count) {
                entries += std::to_string(gene) + " " + std::to_string(cell) + " " + std::to_string(count) + "\n";
            };
            for (int gene = 1; gene <= 20; ++gene) add(gene, 1 + random.sample(5, 1)[0] + (cell % 2) * (gene % 2) * 20);
            add(21, cell % 2 * 8);
            barcodes += "C" + std::to_string(cell) + "\n";
            labels += "C" + std::to_string(cell) + (cell % 2 == 1 ? ",odd\n" : ",even\n");
        }
        const Json files{write("matrix.mtx", "%%MatrixMarket matrix coordinate integer general\n21 40 840\n" + entries),
                         write("barcodes.tsv", barcodes),
                         write("features.tsv", features + "ADT\tCD4\tAntibody Capture\n")};
        send({{"do", "open"}, {"files", files}});
        return send({{"do", addingLabels}, {"file", write("labels.csv", labels)}});
    }

private:
    std::filesystem::path folder_ = std::filesystem::temp_directory_path() / "cellproof-reading";
};

TEST_F(Reading, AnAntibodyColoursItsOwnCellsAndStaysOutOfTheirTotals) {
    ASSERT_EQ(openCells()["input"]["genes"], 20);
    EXPECT_EQ(send({{"do", "run"}, {"stage", "filter"}})["summary"]["colourings"].back()["title"], "CD4 (antibody)");
    const std::vector<float> levels = numbers("antibody/CD4"), totals = numbers("measure/total");
    ASSERT_EQ(levels.size(), 40);
    // Half of the cells have 8, so exp(mean ln(1 + count)) is 3.
    for (int cell = 0; cell < 40; ++cell) EXPECT_NEAR(levels[cell], totals[cell] > 200 ? std::log1p(8 / 3.0) : 0, 1e-6);
}

TEST_F(Reading, SealingAColumnThatWasLookedAtIsExploratory) {
    for (const bool looks : {false, true}) {
        openCells("add_table");
        send({{"do", "run"}, {"stage", "filter"}});
        if (looks) ASSERT_EQ(numbers("column/type").size(), 40);
        const Json sealed = send({{"do", "use_key"}, {"column", "type"}});
        EXPECT_EQ(sealed["key"], "sealed");
        EXPECT_EQ(sealed["summary"]["exploratory"], looks);
    }
}

TEST_F(Reading, AChoiceKeepsTheLabelsAndCannotSealAnOpenKeyAgain) {
    openCells();
    set("/until", "kmeans");
    order("run");
    ASSERT_EQ(order("open_key")["key"], "open");
    const Json changed = set("/read/min-counts", "200");
    EXPECT_EQ(changed["input"]["cells"], 20);
    EXPECT_FALSE(done("read"));
    const Json restored = set("/read", Json::parse(R"({"values": "normalised"})"));
    EXPECT_EQ(restored["summary"]["keys"][0]["labelled"], 40);
    EXPECT_EQ(restored["key"], "open");
    EXPECT_EQ(restored["summary"]["exploratory"], true);

    const Json refused = set("/read/genome", "hg19");
    EXPECT_TRUE(refused["error"].is_string());
    EXPECT_EQ(refused["plan"], restored["plan"]);
    EXPECT_EQ(openCells()["plan"]["read"], Json::object());
}

TEST(Knee, KeepsSmallCellsAndDropsTheAmbientPlateau) {
    std::vector<double> totals;
    const auto addSpread = [&](int barcodes, double most, double least) {
        for (int i = 0; i < barcodes; ++i) totals.push_back(most * std::pow(least / most, 1.0 * i / barcodes));
    };
    addSpread(3000, 20'000, 800);
    EXPECT_FALSE(kneeThreshold(totals));
    addSpread(60'000, 150, 30);
    totals.resize(700'000, 1);
    EXPECT_GT(kneeThreshold(totals), 150);
    EXPECT_LT(kneeThreshold(totals), 800);
}

TEST(ValueKinds, MostlyWholeValuesAreCountsUnlessTheyAreLogarithms) {
    EXPECT_EQ(kindOfValues(std::vector<float>{1, 1, 2, 0.5, 7}), ValueKind::counts);
    EXPECT_EQ(kindOfValues(std::vector<float>{1, 1, 1, 1.585, 2}), ValueKind::logged);
    EXPECT_EQ(kindOfValues(std::vector<float>{0.32, 7.12, 167.06}), ValueKind::normalised);
}

}  // namespace
}  // namespace cellproof
