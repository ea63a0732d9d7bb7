#include "io/gene_batch.hpp"

#include <gtest/gtest.h>

#include "support/examples.hpp"

namespace cellproof {

TEST(GeneBatch, GivesWholeCellsToASinkThatWantsOnlyTheFirst) {
    constexpr int cells = 12, genes = 300, genesInBatch = 100;
    const Rows rows = groupedCounts(cells, genes, 3, {1});
    const std::vector wanted{0, 2};
    const SampleSurvey sample{.cells = cells, .genes = genes};
    CountSink sink(wanted, sample, genes, 0);
    sink.mayEndEarly = true;
    GeneBatch batch(cells);
    for (int gene = 0; gene < genes; ++gene) {
        std::vector<Entry> ofCells;
        for (int cell = 0; cell < cells; ++cell) {
            if (rows[cell][gene] != 0) ofCells.push_back({cell, rows[cell][gene]});
        }
        batch.add(gene, ofCells);
        if ((gene + 1) % genesInBatch == 0) batch.moveTo(sink);
    }
    EXPECT_EQ(rowsOf(std::move(sink).finish().genes), (Rows{rows[0], rows[2]}));
}

}  // namespace cellproof
