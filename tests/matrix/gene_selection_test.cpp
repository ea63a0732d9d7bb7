#include "matrix/gene_selection.hpp"

#include <gtest/gtest.h>

#include "base/lists.hpp"
#include "base/select.hpp"
#include "support/examples.hpp"

namespace cellproof {

TEST(GeneSelection, MatchesThatOfDenseRows) {
    for (const int cells : {1, 15, 70}) {
        const Rows rows = groupedCounts(cells, 400, 3, {1});
        for (const int size : {1, 30, 400}) {
            const std::vector<int> genes = Random({2}).sample(400, size);
            EXPECT_EQ(rowsOf(selectGenes(countsFrom(rows), genes, Task(3))),
                      listFrom(rows, [&](const auto& row) { return selectFrom(row, genes); }));
        }
    }
}

TEST(GeneSelection, LeavesTheOtherGenesInTheirPlaces) {
    const CountMatrix left = withoutGenes(countsFrom({{1, 2, 3}, {0, 5, 0}, {4, 0, 6}}), std::vector{1}, Task());
    EXPECT_EQ(rowsOf(left), (Rows{{1, 0, 3}, {0, 0, 0}, {4, 0, 6}}));
}

}  // namespace cellproof
