#include "matrix/count_matrix_builder.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace cellproof {
namespace {

// Chunks start small, so that thousands of one-cell samples waste little.
constexpr std::size_t smallestChunk = 4 << 10;
constexpr std::size_t largestChunk = 1 << 20;

void sortAndMerge(std::vector<Entry>& entries) {
    if (!std::ranges::is_sorted(entries, {}, &Entry::gene)) std::ranges::stable_sort(entries, {}, &Entry::gene);
    std::size_t kept = 0;
    for (std::size_t i = 0; i < entries.size();) {
        Entry merged = entries[i++];
        while (i < entries.size() && entries[i].gene == merged.gene) merged.value += entries[i++].value;
        if (merged.value != 0) entries[kept++] = merged;
    }
    entries.resize(kept);
}

}  // namespace

CountMatrixBuilder::CountMatrixBuilder(int cells, int genes) {
    matrix_.genes_ = genes;
    matrix_.rows_.resize(cells);
}

void CountMatrixBuilder::addToOtherCell(int cell, Entry entry) {
    if (matrix_.rows_[cell].start == nullptr) {
        storeOpenCell();
        openCell_ = cell;
        open_.push_back(entry);
    } else if (entry.value != 0) {
        late_.resize(matrix_.rows_.size());
        LateEntries& late = late_[cell];
        std::array<std::uint8_t, longestCodedEntry> coded{};
        late.bytes.insert(late.bytes.end(), coded.data(), writeEntry(coded.data(), late.lastGene, entry));
        late.lastGene = entry.gene;
    }
}

void CountMatrixBuilder::storeOpenCell() {
    if (open_.empty()) return;
    sortAndMerge(open_);
    coded_.resize(std::max(coded_.size(), open_.size() * longestCodedEntry));
    std::uint8_t* end = coded_.data();
    int previousGene = beforeFirstGene;
    for (const Entry entry : open_) end = writeEntry(end, std::exchange(previousGene, entry.gene), entry);
    const std::size_t length = end - coded_.data();

    auto& chunks = matrix_.chunks_;
    if (chunks.empty() || chunks.back()->size() + length > chunks.back()->capacity()) {
        const std::size_t wanted = chunks.empty() ? smallestChunk : 2 * chunks.back()->capacity();
        chunks.push_back(std::make_shared<CountMatrix::Chunk>());
        chunks.back()->reserve(std::max(length, std::min(wanted, largestChunk)));
    }
    CountMatrix::Chunk& chunk = *chunks.back();
    matrix_.rows_[openCell_] = {chunk.data() + chunk.size(), static_cast<std::uint32_t>(length),
                                static_cast<std::uint32_t>(open_.size())};
    chunk.insert(chunk.end(), coded_.data(), end);
    open_.clear();
}

CountMatrix CountMatrixBuilder::finish() && {
    storeOpenCell();
    for (openCell_ = 0; openCell_ < std::ssize(late_); ++openCell_) {
        const std::vector<std::uint8_t> late = std::move(late_[openCell_].bytes);
        if (late.empty()) continue;
        matrix_.forEachEntry(openCell_, [&](int gene, float value) { open_.push_back({gene, value}); });
        for (RowReader reader(late); !reader.done();) open_.push_back(reader.next());
        storeOpenCell();
    }
    return std::move(matrix_);
}

}  // namespace cellproof
