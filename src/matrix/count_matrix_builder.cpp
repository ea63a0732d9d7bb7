#include "matrix/count_matrix_builder.hpp"

#include <wasm_simd128.h>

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

/// Writes four entries at once if each takes two bytes, as most do.
bool writeFourShortEntries(std::uint8_t* to, int previousGene, const Entry* four) {
    const v128_t first = wasm_v128_load(four), second = wasm_v128_load(four + 2);
    const v128_t genes = wasm_i32x4_shuffle(first, second, 0, 2, 4, 6);
    const v128_t values = wasm_i32x4_shuffle(first, second, 1, 3, 5, 7);
    const v128_t steps = wasm_i32x4_sub(genes, wasm_i32x4_shuffle(wasm_i32x4_splat(previousGene), genes, 0, 4, 5, 6));
    // From 2^23 on, a float's lowest bits count in ones.
    const v128_t base = wasm_f32x4_splat(1 << 23), shifted = wasm_f32x4_add(values, base);
    const v128_t counts = wasm_i32x4_sub(shifted, base);
    const auto fitsByte = [](v128_t numbers) {
        return wasm_u32x4_lt(wasm_i32x4_sub(numbers, wasm_i32x4_splat(1)), wasm_i32x4_splat(255));
    };
    const v128_t whole = wasm_f32x4_eq(wasm_f32x4_sub(shifted, base), values);
    const v128_t pairs = wasm_v128_or(steps, wasm_i32x4_shl(counts, 8));
    wasm_v128_store64_lane(to, wasm_u16x8_narrow_i32x4(pairs, pairs), 0);
    return wasm_i32x4_all_true(wasm_v128_and(whole, wasm_v128_and(fitsByte(steps), fitsByte(counts))));
}

/// Returns the end of what it wrote. Null unless the entries are a row as they stand, which most are.
std::uint8_t* writeRow(std::uint8_t* to, std::span<const Entry> entries, int previousGene = beforeFirstGene) {
    for (const Entry *at = entries.data(), *end = at + entries.size(); at != end; previousGene = at[-1].gene) {
        if (end - at >= 4 && writeFourShortEntries(to, previousGene, at)) {
            to += 8;
            at += 4;
        } else if (at->gene > previousGene && at->value != 0) {
            to = writeEntry(to, previousGene, *at++);
        } else {
            return nullptr;
        }
    }
    return to;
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

void CountMatrixBuilder::add(int cell, std::span<const Entry> entries) {
    for (; !entries.empty() && cell != openCell_; entries = entries.subspan(1)) {
        if (!late_.empty() && late_[cell].entries > 0) {
            LateEntries& late = late_[cell];
            coded_.resize(std::max(coded_.size(), entries.size() * longestCodedEntry));
            if (std::uint8_t* end = writeRow(coded_.data(), entries, late.lastGene)) {
                const std::size_t length = end - coded_.data();
                while (late.used + length > late.bytes.size()) late.grow();
                std::copy(coded_.data(), end, late.bytes.data() + std::exchange(late.used, late.used + length));
                late.lastGene = entries.back().gene;
                late.entries += entries.size();
                return;
            }
        }
        add(cell, entries.front().gene, entries.front().value);
    }
    open_.insert(open_.end(), entries.begin(), entries.end());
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
    std::uint8_t* end = writeRow(coded_.data(), open_);
    if (end == nullptr) {
        sortAndMerge(open_);
        end = writeRow(coded_.data(), open_);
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
