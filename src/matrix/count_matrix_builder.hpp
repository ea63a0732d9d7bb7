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
        } else {
            addToOtherCell(cell, {gene, value});
        }
    }

    CountMatrix finish() &&;

private:
    struct LateEntries {
        std::vector<std::uint8_t> bytes;
        std::size_t used = 0;
        int lastGene = beforeFirstGene;

        void grow();
    };

    void addToOtherCell(int cell, Entry entry);
    void storeOpenCell();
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
