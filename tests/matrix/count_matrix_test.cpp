#include "matrix/count_matrix.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <utility>

#include "base/lists.hpp"
#include "matrix/count_matrix_builder.hpp"
#include "support/examples.hpp"

namespace cellproof {

TEST(CountMatrix, KeepsLargeFractionalAndDistantValues) {
    Rows rows(3, std::vector<float>(1000));
    rows[0][0] = 255;
    rows[0][255] = 256;
    rows[0][999] = 0.9F;
    rows[2][700] = -2;
    const CountMatrix counts = countsFrom(rows);
    EXPECT_EQ(rowsOf(counts), rows);
    EXPECT_EQ(counts.nonzeros(), 4);
    EXPECT_EQ(counts.detected(1), 0);
    EXPECT_EQ(counts.gene(255), (std::vector<float>{256, 0, 0}));
}

TEST(CountMatrix, GivesTheSameBytesForAnyOrderAndSplitOfEntries) {
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
        const Rows rows = groupedCounts(60, 400, 3, {seed});
        CountMatrixBuilder builder(60, 400);
        for (const int half : Random({seed}).permutation(2 * 60 * 400)) {
            const int cell = half / 2 / 400;
            const int gene = half / 2 % 400;
            builder.add(cell, gene, rows[cell][gene] / 2);
        }
        const CountMatrix scattered = std::move(builder).finish();
        const CountMatrix ordered = countsFrom(rows);
        for (int cell = 0; cell < 60; ++cell) {
            EXPECT_TRUE(std::ranges::equal(scattered.bytes(cell), ordered.bytes(cell)));
        }
        EXPECT_EQ(rowsOf(scattered), rows);
    }
}

TEST(CountMatrix, SelectionsOutliveTheirSource) {
    CountMatrix selected;
    {
        const std::vector parts{countsFrom({{1, 0}, {0, 2}}), countsFrom({{3, 4}})};
        selected = CountMatrix::stack(parts).selectCells(std::vector{2, 0});
    }
    EXPECT_EQ(rowsOf(selected), (Rows{{3, 4}, {1, 0}}));
}

TEST(CountMatrix, TakesEachCellInRunsOfGenesInAnyOrder) {
    constexpr int cells = 9, run = 50;
    const Rows rows = groupedCounts(cells, 8 * run, 3, {2});
    const CountMatrix expected = countsFrom(rows);
    for (const std::vector<int>& order : {allPlaces(8), Random({1}).permutation(8)}) {
        CountMatrixBuilder builder(cells, 8 * run);
        for (const int part : order) {
            for (int cell = 0; cell < cells; ++cell) {
                std::vector<Entry> entries;
                for (int gene = part * run; gene < (part + 1) * run; ++gene) {
                    if (rows[cell][gene] != 0 || cell == 0) entries.push_back({gene, rows[cell][gene]});
                }
                builder.add(cell, entries);
            }
        }
        const CountMatrix found = std::move(builder).finish();
        EXPECT_EQ(found.nonzeros(), expected.nonzeros());
        for (int cell = 0; cell < cells; ++cell)
            EXPECT_TRUE(std::ranges::equal(found.bytes(cell), expected.bytes(cell)));
    }
}

TEST(CountMatrix, CodesAWholeRowAsItDoesEachEntry) {
    constexpr std::array steps{1, 1, 1, 2, 7, 254, 255, 256};
    constexpr std::array values{1.F, 1.F, 2.F, 3.F, 255.F, 256.F, 0.5F, 1.25F, -1.F, 65'537.F, 8'388'609.F};
    Random random(Seed{3});
    for (int trial = 0; trial < 300; ++trial) {
        const auto draw = [&](const auto& from) { return from[random.below(random.below(4) == 0 ? from.size() : 4)]; };
        std::vector<Entry> row;
        std::vector<std::uint8_t> expected(trial * longestCodedEntry);
        std::uint8_t* end = expected.data();
        for (int gene = beforeFirstGene; std::ssize(row) < trial; gene = row.back().gene)
            end = writeEntry(end, gene, row.emplace_back(gene + draw(steps), draw(values)));
        CountMatrixBuilder builder(1, 256 * trial + 1);
        builder.add(0, row);
        const CountMatrix counts = std::move(builder).finish();
        EXPECT_TRUE(std::ranges::equal(counts.bytes(0), std::span(expected.data(), end))) << trial;
    }
}

}  // namespace cellproof
