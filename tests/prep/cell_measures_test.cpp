#include "prep/cell_measures.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "support/examples.hpp"

namespace cellproof {

TEST(CellMeasures, CountsEachCell) {
    const CountMatrix counts = countsFrom({{1, 3, 0}, {0, 0, 0}, {300, 0, 0.5}});
    const CellMeasures measures = measureCells(counts, std::vector{1}, Task(3));
    EXPECT_EQ(measures.total, (std::vector{4.0, 0.0, 300.5}));
    EXPECT_EQ(measures.detected, (std::vector{2, 0, 2}));
    EXPECT_EQ(measures.mitochondrialPercent, (std::vector{75.0, 0.0, 0.0}));
}

TEST(CellMeasures, TechnicalPointsAreZScores) {
    const Points points =
        technicalPoints({.total = {10, 100, 1000}, .detected = {100, 10, 1}, .mitochondrialPercent = {0, 0, 3}});
    for (int cell = 0; cell < 3; ++cell) {
        EXPECT_NEAR(points.row(cell)[0], (cell - 1) * std::sqrt(1.5), 1e-6);
        EXPECT_NEAR(points.row(cell)[1], (1 - cell) * std::sqrt(1.5), 1e-6);
        EXPECT_NEAR(points.row(cell)[2], (cell == 2 ? 2 : -1) / std::sqrt(2), 1e-6);
    }
}

TEST(CellMeasures, TechnicalPointsSurviveIdenticalAndEmptyCellsWithoutMitochondrialGenes) {
    const auto pointsOf = [](const Rows& rows) { return technicalPoints(measureCells(countsFrom(rows), {}, Task())); };
    EXPECT_EQ(pointsOf(Rows(21, {3, 4})), Points(21, 3));
    EXPECT_EQ(pointsOf({{0, 0}, {3, 4}}), pointsFrom({{-1, -1, 0}, {1, 1, 0}}));
}

}  // namespace cellproof
