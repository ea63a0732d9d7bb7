#pragma once

#include <cstdint>
#include <vector>

#include "matrix/count_matrix.hpp"

namespace cellproof {

/// Collects entries in any order. Repeated entries add up, and zeros are dropped.
/// Entries that come cell after cell go straight into the store; others wait, coded, until `finish`.
class CountMatrixBuilder {
public:
    CountMatrixBuilder(int cells, int genes, Storage storage = Storage::memory);

    /// The caller has checked that `cell` and `gene` are in range and that `value` is finite.
    void add(int cell, int gene, float value) {
        if (cell == openCell_) {
            open_.push_back({gene, value});
        } else if (!late_.empty() && late_[cell].entries > 0) {
            late_[cell].add({gene, value});
        } else {
            addToOtherCell(cell, {gene, value});
        }
    }

    /// The same for several of one cell.
    void add(int cell, std::span<const Entry> entries);

    CountMatrix finish() &&;

private:
    /// All the entries of a cell that came up again.
    struct LateEntries {
        std::vector<std::uint8_t> bytes;
        std::uint32_t used = 0;
        std::uint32_t entries = 0;
        int lastGene = beforeFirstGene;
        bool ascending = true;  // They are then a row as they stand.

        void add(Entry entry) {
            if (entry.value == 0) return;
            if (used + longestCodedEntry > bytes.size()) grow();
            used = writeEntry(bytes.data() + used, lastGene, entry) - bytes.data();
            ascending &= entry.gene > lastGene;
            lastGene = entry.gene;
            ++entries;
        }
        void grow();
    };

    void addToOtherCell(int cell, Entry entry);
    void storeOpenCell();
    void storeRow(std::span<const std::uint8_t> coded, std::size_t entries);
    void closeChunk();

    CountMatrix matrix_;
    Storage storage_;
    std::size_t chunkSize_ = 4 << 10;  // Starts small and grows slowly, so that hundreds of small samples waste little.
    int openCell_ = -1;
    std::vector<Entry> open_;
    std::vector<std::uint8_t> coded_;
    std::vector<LateEntries> late_;
};

}  // namespace cellproof
