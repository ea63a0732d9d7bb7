#include "prep/sketch.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "base/lists.hpp"
#include "base/select.hpp"
#include "prep/pca.hpp"
#include "support/examples.hpp"

namespace cellproof {

TEST(Sketch, KeepsARareTypeThatAUniformSampleWouldMiss) {
    constexpr int cells = 8000, rare = 25, size = 800;
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
        Rows rows = groupedCounts(cells, 200, 4, {seed});
        for (int cell = 0; cell < cells; ++cell) rows[cell].resize(215, cell >= cells - rare ? 4 : 0);
        const CountMatrix counts = countsFrom(rows);
        const auto totals =
            listFrom(rows, [](const auto& row) { return std::accumulate(row.begin(), row.end(), 0.0); });
        const CellSketch sketch = sketchCells(counts, totals, size, Task());
        ASSERT_EQ(sketch.cells.size(), size);
        EXPECT_EQ(std::ranges::adjacent_find(sketch.cells, std::greater_equal()), sketch.cells.end());
        EXPECT_EQ(sketch.cells[size - rare], cells - rare);
        EXPECT_EQ(std::ranges::count_if(sketch.rareGenes, [](int gene) { return gene >= 200; }), 15);
        EXPECT_EQ(sketch, sketchCells(counts, totals, size, Task(3)));

        // Its genes vary too little to be chosen, and yet one component sets it apart from every other cell.
        const Features features = selectFeatures(
            counts, {.recipe = Recipe::variance, .genes = 100, .added = sketch.rareGenes, .sketch = sketch.cells},
            Task());
        const Points scores = pca(counts, features, {6, sketch.cells}, Task()).scores;
        EXPECT_TRUE(std::ranges::any_of(allPlaces(6), [&](int axis) {
            const auto ranked = placesSortedBy(cells, [&](int cell) { return -scores.row(cell)[axis]; });
            return std::ranges::min(std::span(ranked).first(rare)) == cells - rare;
        }));
    }
}

TEST(Sketch, GivesTheAxesOfItsOwnCellsAndPlacesAll) {
    const CountMatrix counts = countsFrom(groupedCounts(400, 80, 4, {1}));
    const FeatureOptions options{.recipe = Recipe::cpm};
    const std::vector<int> genes = allPlaces(80), sketch = allPlaces(150);
    const CountMatrix some = counts.selectCells(sketch);
    const PcaResult alone = pca(some, featuresOf(some, genes, options, Task()), {3}, Task());
    const Features features = featuresOf(counts, genes, {.recipe = Recipe::cpm, .sketch = sketch}, Task());
    const PcaResult placed = pca(counts, features, {3, sketch}, Task());
    EXPECT_EQ(scoresFromLoadings(counts, features, placed.loadings, Task(3)), placed.scores);
    ASSERT_EQ(placed.scores.count(), 400);
    for (int axis = 0; axis < 3; ++axis) {
        EXPECT_NEAR(placed.varianceRatio[axis], alone.varianceRatio[axis], 1e-9);
        EXPECT_NEAR(placed.scores.row(1)[axis], alone.scores.row(1)[axis], 1e-3);
    }
}

}  // namespace cellproof
