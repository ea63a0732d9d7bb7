#include "prep/sketch.hpp"

#include <gtest/gtest.h>

#include "base/lists.hpp"
#include "base/select.hpp"
#include "prep/pca.hpp"
#include "support/examples.hpp"

namespace cellproof {

TEST(Sketch, KeepsARareTypeThatAUniformSampleWouldMiss) {
    constexpr int cells = 6000, firstRare = cells - 12, size = 600;
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
        Rows rows = groupedCounts(cells, 200, 4, {seed});
        for (int cell = 0; cell < cells; ++cell) rows[cell].resize(215, cell >= firstRare ? 6 : 0);
        const CountMatrix counts = countsFrom(rows);
        const Features features = selectFeatures(counts, {}, Task());
        const std::vector<int> sketch = sketchCells(counts, features, size, Task());
        ASSERT_EQ(sketch.size(), size);
        EXPECT_EQ(std::ranges::adjacent_find(sketch, std::greater_equal()), sketch.end());
        EXPECT_EQ(sketch[size - 12], firstRare);
        EXPECT_EQ(sketch, sketchCells(counts, features, size, Task(3)));
    }
}

TEST(Sketch, GivesTheAxesOfItsOwnCellsAndPlacesAll) {
    const CountMatrix counts = countsFrom(groupedCounts(400, 80, 4, {1}));
    const FeatureOptions options{.recipe = Recipe::cpm};
    const std::vector<int> genes = allPlaces(80), sketch = allPlaces(150);
    const CountMatrix some = counts.selectCells(sketch);
    const PcaResult alone = pca(some, featuresOf(some, genes, options, Task()), {3}, Task());
    const PcaResult placed = pca(counts, featuresOf(counts, genes, options, Task()), {3, sketch}, Task());
    ASSERT_EQ(placed.scores.count(), 400);
    for (int axis = 0; axis < 3; ++axis) {
        EXPECT_NEAR(placed.varianceRatio[axis], alone.varianceRatio[axis], 1e-9);
        const auto step = [&](const Points& scores) { return scores.row(1)[axis] - scores.row(0)[axis]; };
        EXPECT_NEAR(step(placed.scores), step(alone.scores), 1e-3);
    }
}

}  // namespace cellproof
