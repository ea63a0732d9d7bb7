#include <gtest/gtest.h>

#include <algorithm>

#include "base/error.hpp"
#include "scratch_folder.hpp"

namespace cellproof {
namespace {

class MatrixMarket : public testing::Test, protected ScratchFolder {
protected:
    Rows values(const std::string& matrix) { return read(sampleFiles("", {.matrix = matrix})); }

    void expectRefused(const std::string& matrix, Texts words) {
        words.emplace_back("matrix.mtx");
        expectRefusal([&] { values(matrix); }, words);
    }
};

/// The entries come in random order, with random line endings.
SampleTexts textsOf(const Rows& rows, Random& random) {
    SampleTexts texts{.barcodes = "", .genes = ""};
    Texts entries;
    for (std::size_t gene = 0; gene < rows[0].size(); ++gene) texts.genes += "g" + std::to_string(gene) + "\n";
    for (std::size_t cell = 0; cell < rows.size(); ++cell) {
        texts.barcodes += "c" + std::to_string(cell) + "\n";
        for (std::size_t gene = 0; gene < rows[cell].size(); ++gene) {
            entries.push_back(std::to_string(gene + 1) + " " + std::to_string(cell + 1) + " " +
                              std::to_string(static_cast<int>(rows[cell][gene])));
        }
    }
    random.shuffle<std::string>(entries);
    texts.matrix = banner + std::to_string(rows[0].size()) + " " + std::to_string(rows.size()) + " " +
                   std::to_string(entries.size()) + "\n";
    const Texts endings{"\n", "\n", "\r\n", "\r", ".0\n", " \n"};
    for (const std::string& entry : entries) texts.matrix += entry + endings[random.below(6)];
    return texts;
}

TEST_F(MatrixMarket, ReadsACleanFile) {
    const Survey found = survey(sampleFiles("pbmc/"));
    EXPECT_EQ(found.samples[0].format, "Cell Ranger v2 MatrixMarket");
    EXPECT_EQ(found.samples[0].entries, 4);
    EXPECT_EQ(found.cellIds, (Texts{"AAAC-1", "CCCG-1"}));
    EXPECT_EQ(found.genes, (Genes{{"E1", "E2", "E3"}, {"CD3E", "MS4A1", "LYZ"}}));
    EXPECT_EQ(found.notes, Texts{});
    EXPECT_EQ(allRows(found), cleanRows);
}

TEST_F(MatrixMarket, AllowsAnySpacingAndLineEnding) {
    EXPECT_EQ(values("\xEF\xBB\xBF" + banner + "\r\n 3  2\t4 \r\n1\t1\t5\r\n\r\n 3 1  1\r% c\n2 2 +300 \n3 2 2"),
              cleanRows);
}

TEST_F(MatrixMarket, AddsUpRepeatedEntriesInAnyOrder) {
    EXPECT_EQ(values(banner + "3 2 6\n3 2 2\n2 2 100\n3 1 1\n1 1 5\n2 2 200\n1 2 0\n"), cleanRows);
}

TEST_F(MatrixMarket, KeepsFractionsAndLargeValuesUnderAnyBanner) {
    const std::string entries = "3 2 4\n1 1 5.000e+00\n3 1 0.9\n2e+00 2 10000000000\n3 2 .25\n";
    const Rows expected{{5, 0, 0.9F}, {0, 1e10F, 0.25}};
    EXPECT_EQ(values(banner + entries), expected);
    EXPECT_EQ(values("%%MatrixMarket matrix coordinate real general\n" + entries), expected);
}

TEST_F(MatrixMarket, ReadsPatternsArraysAndCellsInRows) {
    EXPECT_EQ(values("%%MatrixMarket matrix coordinate pattern general\n3 2 2\n1 1\n3 2\n"),
              (Rows{{1, 0, 0}, {0, 0, 1}}));
    EXPECT_EQ(values("%%MatrixMarket matrix array real general\n3 2\n5\n0\n1\n0\n300\n2\n"), cleanRows);
    const Survey turned = survey(sampleFiles("", {.matrix = banner + "2 3 4\n1 1 5\n1 3 1\n2 2 300\n2 3 2\n"}));
    EXPECT_EQ(allRows(turned), cleanRows);
    EXPECT_TRUE(hasNote(turned, "cells × genes"));
}

TEST_F(MatrixMarket, RefusesBadEntriesWithTheirLine) {
    const std::string start = banner + "3 2 3\r\n1 1 5\r\n";
    for (const auto& [entry, cause] : FileSet{{"4 1 1", "rows run from 1 to 3"},
                                              {"0 1 1", "rows run from 1 to 3"},
                                              {"4294967297 1 1", "rows run from 1 to 3"},
                                              {"1 3 1", "columns run from 1 to 2"},
                                              {"1 1.5 1", "columns run from 1 to 2"},
                                              {"1 1 -2", "negative"},
                                              {"1 1 nan", "not a finite number"},
                                              {"1 1 1e60", "not a finite number"},
                                              {"1 1 1,5", "not a whole entry"},
                                              {"1 1 1 1", "not a whole entry"},
                                              {"1 1 ", "not a whole entry"}}) {
        expectRefused(std::string(start).append(entry).append("\n2 2 1\n"), {"line 4", cause});
    }
    expectRefused(cleanMatrix + "1 2 1\n", {"line 8", "more entries than the 4"});
}

TEST_F(MatrixMarket, RefusesBadHeaders) {
    expectRefused("", {"is empty"});
    expectRefused("<html>\xFF", {"line 1", "starts with %%MatrixMarket", "<html>?"});
    expectRefused(banner, {"ends before"});
    expectRefused(banner + "3 -2 1\n", {"line 2", "numbers of rows"});
    expectRefused("%%MatrixMarket matrix coordinate real symmetric\n3 2 0\n", {"general"});
    expectRefused(banner + "2000000000 9000000000000 1\n", {"20,000,000", "limit"});
    expectRefused(banner + "3 9000000 1\n", {"9,000,000 columns", "barcodes.tsv lists 2 cells"});
    expectRefused(banner + "3 2 9000000000\n1 1 1\n", {"expected: 9,000,000,000; found: 1."});
}

TEST_F(MatrixMarket, RefusesATruncatedFileWithItsTally) {
    expectRefused(banner + "3 2 4\n1 1 5\n3 1 1\n", {"cut short", "expected: 4; found: 2."});
    expectRefused(banner + "3 2 4\n1 1 5\n3 1", {"line 4", "cut short", "expected: 4; found: 1."});

    Random random({1});
    SampleTexts texts = textsOf(groupedCounts(200, 200, 2, {1}), random);
    const std::string whole = gzipped(texts.matrix);
    texts.matrix = whole.substr(0, whole.size() * 3 / 4);
    expectRefusal([&] { read(sampleFiles("", texts)); }, {"matrix.mtx", "cut short", "expected: 40,000; found: "});
}

TEST_F(MatrixMarket, StreamsWantedCellsAcrossBuffersAtAnyThreadCount) {
    Random random({2});
    const Rows rows = groupedCounts(500, 500, 3, {2});
    const SampleTexts texts = textsOf(rows, random);
    ASSERT_GT(texts.matrix.size(), 2U << 20);
    const Survey found =
        survey(sampleFiles("a/", texts) + FileSet{{"b.tar.gz", gzipped(tarred(sampleFiles("", texts)))},
                                                  {"c.tar", tarred(sampleFiles("", texts))}},
               {{"repeats", "keep"}});
    const std::vector<int> cells = random.sample(1500, 200);
    Rows expected;
    for (const int cell : cells) expected.push_back(rows[cell % 500]);
    for (const int threads : {1, 3}) {
        std::vector<double> shares;
        const Task task(threads, [&](double share) { shares.push_back(share); });
        EXPECT_EQ(rowsOf(readCounts(found, cells, task)), expected);
        EXPECT_TRUE(std::ranges::any_of(shares, [](double share) { return share > 0 && share < 0.3; }));
        EXPECT_GT(shares.back(), 0.6);
    }

    Task stopping(1, [&](double share) {
        if (share > 0.1) stopping.cancel();
    });
    EXPECT_THROW(readCounts(found, cells, stopping), Cancelled);
}

}  // namespace
}  // namespace cellproof
