#include "prep/cell_measures.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <string>
#include <vector>

#include "support/examples.hpp"

namespace cellproof {
namespace {

Genes named(const std::vector<std::string>& names) {
    return {names, names};
}

int mitochondrialAmong(const Genes& genes) {
    return measureCells(countsFrom({std::vector<float>(genes.count(), 1)}), genes, Task()).mitochondrialGenes;
}

}  // namespace

TEST(CellMeasures, CountsEachCell) {
    const CountMatrix counts = countsFrom({{1, 3, 0}, {0, 0, 0}, {300, 0, 0.5}});
    const CellMeasures measures = measureCells(counts, named({"CD3D", "MT-CO1", "LYZ"}), Task(3));
    EXPECT_EQ(measures.total, (std::vector{4.0, 0.0, 300.5}));
    EXPECT_EQ(measures.detected, (std::vector{2, 0, 2}));
    EXPECT_EQ(measures.mitochondrialPercent, (std::vector{75.0, 0.0, 0.0}));
}

TEST(CellMeasures, KnowsMitochondrialGenesBySymbolOrId) {
    for (const char* name : {"MT-ND1", "mt-Nd1", "mt:CoI", "hg19_MT-CO1", "nduo-1", "ctc-1", "ENSG00000198888.2",
                             "ENSMUSG00000064341", "WBGene00010959"}) {
        EXPECT_EQ(mitochondrialAmong({.ids = {"id"}, .symbols = {name}}), 1) << name;
        EXPECT_EQ(mitochondrialAmong({.ids = {name}, .symbols = {"symbol"}}), 1) << name;
    }
    EXPECT_EQ(mitochondrialAmong(named({"MT1A", "MTOR", "MTRNR2L8", "Mt2", "ENSMUSG00000064373"})), 0);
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
    const auto pointsOf = [](const Rows& rows) {
        return technicalPoints(measureCells(countsFrom(rows), named({"A", "B"}), Task()));
    };
    EXPECT_EQ(pointsOf(Rows(21, {3, 4})), Points(21, 3));
    EXPECT_EQ(pointsOf({{0, 0}, {3, 4}}), pointsFrom({{-1, -1, 0}, {1, 1, 0}}));
}

}  // namespace cellproof
