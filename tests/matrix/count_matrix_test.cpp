#include "matrix/count_matrix.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <utility>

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

}  // namespace cellproof
