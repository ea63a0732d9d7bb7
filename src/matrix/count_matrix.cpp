#include "matrix/count_matrix.hpp"

#include <numeric>

#include "base/lists.hpp"

namespace cellproof {

std::int64_t CountMatrix::nonzeros() const {
    std::int64_t total = 0;
    for (const Row& row : rows_) total += row.entries;
    return total;
}

std::vector<float> CountMatrix::gene(int gene) const {
    std::vector<float> values(rows_.size());
    for (int cell = 0; cell < cells(); ++cell) {
        for (RowReader reader(bytes(cell)); !reader.done();) {
            const Entry entry = reader.next();
            if (entry.gene == gene) values[cell] = entry.value;
            if (entry.gene >= gene) break;
        }
    }
    return values;
}

CountMatrix CountMatrix::selectCells(std::span<const int> cells) const {
    CountMatrix selected;
    if (genes_ == 0) return selected;
    selected.genes_ = genes_;
    selected.chunks_ = chunks_;
    selected.rows_.reserve(cells.size());
    for (const int cell : cells) selected.rows_.push_back(rows_[cell]);
    return selected;
}

Storage CountMatrix::storage() const {
    return std::ranges::any_of(chunks_, &Chunk::onDisk) ? Storage::disk : Storage::memory;
}

CountMatrix CountMatrix::inReadingOrder(const Task& task) const {
    const auto chunksInBatch = static_cast<std::size_t>(1 + 0.4 * scratchFile().takesCountsAbove / Chunk::usualSize);
    constexpr int rowsCopiedTogether = 2048;
    if (storage() == Storage::memory) return *this;
    CountMatrix copy;
    copy.genes_ = genes_;
    copy.rows_ = rows_;
    for (int begin = 0, end = 0; begin < cells(); begin = end) {
        std::vector<std::shared_ptr<Chunk>> batch;
        std::vector<std::uint8_t*> targets;
        for (; end < cells(); ++end) {
            Row& row = copy.rows_[end];
            if (batch.empty() || !batch.back()->hasRoomFor(row.length)) {
                if (batch.size() == chunksInBatch) break;
                batch.push_back(std::make_shared<Chunk>(std::max<std::size_t>(row.length, Chunk::usualSize)));
            }
            row.chunk = batch.back().get();
            row.offset = batch.back()->grow(row.length);
            targets.push_back(batch.back()->toFill(row.offset));
        }
        const std::vector<int> asStored = placesSortedBy(targets.size(), [&](int place) {
            const Row& row = rows_[begin + place];
            return row.length == 0 ? 0 : row.chunk->serial();
        });
        task.part(1.0 * begin / cells(), 1.0 * end / cells())
            .forEachBlock(end - begin, rowsCopiedTogether, [&](int from, int to, int) {
                for (const int place : std::span(asStored).subspan(from, to - from))
                    std::ranges::copy(bytes(begin + place), targets[place]);
            });
        if (end - begin < cells()) std::ranges::for_each(batch, &Chunk::moveToDisk);
        appendAll(copy.chunks_, batch);
    }
    return copy;
}

CountMatrix CountMatrix::stack(std::span<const CountMatrix> parts) {
    CountMatrix whole;
    whole.rows_.reserve(
        std::transform_reduce(parts.begin(), parts.end(), 0, std::plus(), std::mem_fn(&CountMatrix::cells)));
    for (const CountMatrix& part : parts) {
        whole.genes_ = part.genes_;
        whole.rows_.insert(whole.rows_.end(), part.rows_.begin(), part.rows_.end());
        whole.chunks_.insert(whole.chunks_.end(), part.chunks_.begin(), part.chunks_.end());
    }
    return whole;
}

}  // namespace cellproof
