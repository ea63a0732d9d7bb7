#include "prep/weighted_rows.hpp"

#include <gtest/gtest.h>

#include "support/examples.hpp"

namespace cellproof {

TEST(WeightedRows, AddUpAsAPlainLoopDoesAtAnyWidth) {
    const std::vector<Entry> entries{{4, 0.3F}, {0, 2}, {6, -1.7F}};
    for (int width = 1; width < 120; ++width) {
        const Points rows = blobs(7, width, 2, 1, {5});
        std::vector<float> found(rows.stride(), 1), expected = found;
        addWeightedRows<Entry>(entries, rows, found.data());
        for (const auto [row, weight] : entries) {
            for (int i = 0; i < width; ++i) expected[i] += weight * rows.row(row)[i];
        }
        EXPECT_EQ(found, expected) << width;
    }
}

}  // namespace cellproof
