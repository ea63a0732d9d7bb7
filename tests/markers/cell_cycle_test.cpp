#include "markers/cell_cycle.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "support/examples.hpp"

namespace cellproof {
namespace {

TEST(CellCycle, ScoresAsGeneSetsDoAndLeavesRestingCellsInG1) {
    constexpr int cells = 600, resting = 500;
    Random random(Seed{4});
    Rows rows(cells, std::vector<float>(500));
    std::vector<double> totals;
    for (int cell = 0; cell < cells; ++cell) {
        for (int gene = 0; gene < 500; ++gene) {
            const bool raised = cell >= resting && gene / 40 == cell % 2;
            rows[cell][gene] = random.uniform() < (raised ? 0.8 : 0.2) ? 1 : 0;
        }
        totals.push_back(std::accumulate(rows[cell].begin(), rows[cell].end(), 0.0));
    }
    std::array<ScoredSet, 2> sets;
    for (int gene = 0; gene < 500; ++gene) {
        if (gene < 80) sets[gene / 40].genes.push_back(gene);
        if (gene >= 80) sets[0].controls.push_back(gene);
        if (gene >= 200) sets[1].controls.push_back(gene);
    }
    const CountMatrix counts = countsFrom(rows);
    const CellCycle cycle = cellCycle(counts, totals, sets, Task());
    for (const int set : {0, 1}) {
        const std::vector<float> naive = geneSetScore(counts, totals, sets[set].genes, sets[set].controls);
        for (int cell = 0; cell < cells; ++cell) EXPECT_NEAR(cycle.scores[set][cell], naive[cell], 1e-5);
    }
    EXPECT_GT(std::count(cycle.phases.begin(), cycle.phases.begin() + resting, Phase::g1), 0.92 * resting);
    for (int cell = resting; cell < cells; ++cell) EXPECT_EQ(cycle.phases[cell], cell % 2 == 0 ? Phase::s : Phase::g2m);
    EXPECT_EQ(cellCycle(counts, totals, sets, Task(3)).scores, cycle.scores);
}

}  // namespace
}  // namespace cellproof
