#include "matrix/chunk.hpp"

#include <gtest/gtest.h>

#include <mutex>

#include "base/error.hpp"
#include "base/random.hpp"
#include "base/select.hpp"
#include "matrix/count_matrix_builder.hpp"
#include "matrix/gene_columns.hpp"
#include "support/examples.hpp"

namespace cellproof {

/// A scratch file in memory, which takes all counts.
class CountsOnDisk : public testing::Test {
protected:
    CountsOnDisk() {
        const auto write = [this](std::int64_t place, std::span<const std::uint8_t> bytes) {
            const std::scoped_lock lock(mutex);
            if (place + bytes.size() > room) return false;
            file.resize(std::max<std::size_t>(file.size(), place + bytes.size()));
            std::ranges::copy(bytes, file.begin() + place);
            return true;
        };
        const auto read = [this](std::int64_t place, std::span<std::uint8_t> bytes) {
            const std::scoped_lock lock(mutex);
            std::copy_n(file.begin() + place, bytes.size(), bytes.begin());
            return true;
        };
        scratchFile() = {write, read, [this] { file.clear(); }, 0};
    }
    ~CountsOnDisk() override { scratchFile() = {}; }

    CountMatrix stored() const {
        CountMatrixBuilder builder(static_cast<int>(rows.size()), static_cast<int>(rows[0].size()), Storage::disk);
        for (int cell = 0; cell < std::ssize(rows); ++cell) {
            for (int gene = 0; gene < std::ssize(rows[0]); ++gene) builder.add(cell, gene, rows[cell][gene]);
        }
        return std::move(builder).finish();
    }

    /// Fractions, so that they fill several chunks, and one empty cell.
    static Rows severalChunks() {
        Rows rows(1500, std::vector<float>(600));
        Random random({1});
        for (std::vector<float>& row : std::span(rows).subspan(1)) {
            for (float& value : row) value = random.below(2) == 0 ? 0 : static_cast<float>(random.uniform());
        }
        return rows;
    }

    Rows rows = severalChunks();
    std::mutex mutex;
    std::vector<std::uint8_t> file;
    std::size_t room = 100 * Chunk::usualSize;
};

TEST_F(CountsOnDisk, ReadAsInMemoryInAnyOrderAndLeaveNothing) {
    {
        const CountMatrix counts = stored();
        EXPECT_GT(file.size(), 2 * Chunk::usualSize);
        EXPECT_EQ(rowsOf(counts), rows);
        const std::vector<int> order = Random({2}).permutation(counts.cells());
        EXPECT_EQ(rowsOf(counts.selectCells(order)), selectFrom(rows, order));
        const CountMatrix shuffled = counts.selectCells(order).inReadingOrder(Task(2));
        EXPECT_EQ(shuffled.storage(), Storage::disk);
        EXPECT_EQ(rowsOf(shuffled), selectFrom(rows, order));
        EXPECT_EQ(counts.selectCells(std::vector{900, 3}).inReadingOrder(Task()).storage(), Storage::memory);

        Rows turned(rows.size(), std::vector<float>(rows[0].size()));
        const auto add = [&](int gene, std::span<CellValue> column, int) {
            for (const auto [cell, value] : column) turned[cell][gene] = value;
        };
        forEachGene(counts, Task(2), add, 1000);
        EXPECT_EQ(turned, rows);
    }
    EXPECT_TRUE(file.empty());
}

TEST_F(CountsOnDisk, AFullDiskIsRefusedAndSparesEarlierCounts) {
    const CountMatrix earlier = stored();
    room = file.size() + Chunk::usualSize;
    EXPECT_THROW(stored(), InputError);
    EXPECT_EQ(rowsOf(earlier), rows);
}

}  // namespace cellproof
