#include "matrix/count_matrix_builder.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace cellproof {
namespace {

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

CountMatrixBuilder::CountMatrixBuilder(int cells, int genes, Storage storage) : storage_(storage) {
    matrix_.genes_ = genes;
    matrix_.rows_.resize(cells);
}

void CountMatrixBuilder::LateEntries::grow() {
    const std::size_t size = bytes.size() + bytes.size() / 2 + 4 * longestCodedEntry;
    bytes.reserve(size);  // Resizing alone would double it.
    bytes.resize(size);
}

void CountMatrixBuilder::addToOtherCell(int cell, Entry entry) {
    if (matrix_.rows_[cell].chunk == nullptr) {
        storeOpenCell();
        openCell_ = cell;
        open_.push_back(entry);
    } else if (entry.value != 0) {
        if (late_.empty()) late_.resize(matrix_.rows_.size());
        matrix_.forEachEntry(cell, [&](int gene, float value) { late_[cell].add({gene, value}); });
        late_[cell].add(entry);
    }
}

void CountMatrixBuilder::storeOpenCell() {
    if (open_.empty()) return;
    coded_.resize(std::max(coded_.size(), open_.size() * longestCodedEntry));
    // Null unless the entries are a row as they stand, which most are.
    const auto code = [&]() -> std::uint8_t* {
        std::uint8_t* end = coded_.data();
        for (int previousGene = beforeFirstGene; const Entry entry : open_) {
            if (entry.gene <= previousGene || entry.value == 0) return nullptr;
            end = writeEntry(end, std::exchange(previousGene, entry.gene), entry);
        }
        return end;
    };
    std::uint8_t* end = code();
    if (end == nullptr) {
        sortAndMerge(open_);
        end = code();
    }
    storeRow({coded_.data(), end}, open_.size());
    open_.clear();
}

void CountMatrixBuilder::storeRow(std::span<const std::uint8_t> coded, std::size_t entries) {
    const std::size_t length = coded.size();

    auto& chunks = matrix_.chunks_;
    if (chunks.empty() || !chunks.back()->hasRoomFor(length)) {
        closeChunk();
        chunkSize_ = storage_ == Storage::disk ? Chunk::usualSize
                                               : std::min(std::max(4 * length, chunkSize_ / 4 * 5), Chunk::usualSize);
        chunks.push_back(std::make_shared<Chunk>(std::max(length, chunkSize_)));
    }
    Chunk& chunk = *chunks.back();
    const std::uint32_t offset = chunk.grow(length);
    std::ranges::copy(coded, chunk.toFill(offset));
    matrix_.rows_[openCell_] = {&chunk, offset, static_cast<std::uint32_t>(length),
                                static_cast<std::uint32_t>(entries)};
}

void CountMatrixBuilder::closeChunk() {
    if (storage_ == Storage::disk && !matrix_.chunks_.empty()) matrix_.chunks_.back()->moveToDisk();
}

CountMatrix CountMatrixBuilder::finish() && {
    storeOpenCell();
    for (openCell_ = 0; openCell_ < std::ssize(late_); ++openCell_) {
        const LateEntries late = std::move(late_[openCell_]);
        const auto coded = std::span(late.bytes).first(late.used);
        if (!late.ascending) {
            for (RowReader reader(coded); !reader.done();) open_.push_back(reader.next());
            storeOpenCell();
        } else if (late.entries > 0) {
            storeRow(coded, late.entries);
        }
    }
    closeChunk();
    return std::move(matrix_);
}

}  // namespace cellproof
