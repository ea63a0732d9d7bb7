#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/task.hpp"
#include "matrix/chunk.hpp"
#include "matrix/row_coding.hpp"

namespace cellproof {

/// Cells × genes, sparse and read-only, at about two bytes a non-zero. Copies and selections share the
/// chunks that hold the values. CountMatrixBuilder makes one.
class CountMatrix {
public:
    int cells() const { return static_cast<int>(rows_.size()); }
    int genes() const { return genes_; }
    std::int64_t nonzeros() const;

    /// The number of genes with a non-zero value in `cell`.
    int detected(int cell) const { return static_cast<int>(rows_[cell].entries); }

    /// Calls `visit(int gene, float value)` for the non-zeros of `cell`, by ascending gene.
    template <typename Visit>
    void forEachEntry(int cell, Visit&& visit) const {
        RowReader reader(bytes(cell));
        while (!reader.done()) {
            const Entry entry = reader.next();
            visit(entry.gene, entry.value);
        }
    }

    /// The coded row, which lasts as `Chunk::bytes` says. Cells with equal values have equal bytes.
    std::span<const std::uint8_t> bytes(int cell) const {
        const Row& row = rows_[cell];
        return row.length == 0 ? std::span<const std::uint8_t>() : row.chunk->bytes(row.offset, row.length);
    }

    Storage storage() const;

    /// The same matrix, quick to read cell after cell: one on the disk is copied in that order, to memory if it is
    /// small.
    CountMatrix inReadingOrder(const Task& task) const;

    /// One gene's value in every cell.
    std::vector<float> gene(int gene) const;

    /// These cells, in this order. Without genes, as for the antibodies of most data, it keeps no cells either.
    CountMatrix selectCells(std::span<const int> cells) const;

    /// The cells of all parts, one after another. The parts have the same genes.
    static CountMatrix stack(std::span<const CountMatrix> parts);

private:
    friend class CountMatrixBuilder;
    struct Row {
        const Chunk* chunk = nullptr;
        std::uint32_t offset = 0;
        std::uint32_t length = 0;
        std::uint32_t entries = 0;
    };

    int genes_ = 0;
    std::vector<Row> rows_;
    std::vector<std::shared_ptr<Chunk>> chunks_;
};

}  // namespace cellproof
