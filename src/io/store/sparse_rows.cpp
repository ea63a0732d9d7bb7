#include "io/store/sparse_rows.hpp"

#include <limits>

#include "io/fault.hpp"

namespace cellproof::store {

SparseRows::SparseRows(const Node& group, std::int64_t columns)
    : path_(group.path()),
      columns_(columns),
      offsets_(Array(group.child("indptr")).numbers<std::int64_t>()),
      indices_(group.child("indices")),
      data_(group.child("data")) {
    if (offsets_.empty() || offsets_[0] != 0 || !std::ranges::is_sorted(offsets_) ||
        offsets_.back() != data_.length() || indices_.length() != data_.length()) {
        throw Fault(path_ + "/indptr does not fit the matrix's shape and entries");
    }
}

std::int64_t SparseRows::entries(int row) const {
    if (row >= rows()) throw Fault(path_ + " lacks a cell");
    return offsets_[row + 1] - offsets_[row];
}

std::span<const Entry> SparseRows::row(int row) {
    std::size_t filled = 0;
    std::uint32_t highest = 0, faults = 0;
    for (std::int64_t left = entries(row); left > 0;) {
        const std::span<const int> columns = indices_.from(offsets_[row + 1] - left);
        const std::span<const float> values = data_.from(offsets_[row + 1] - left);
        const auto count = static_cast<int>(std::min<std::int64_t>(left, std::min(columns.size(), values.size())));
        if (row_.size() < filled + count) row_.resize(filled + count);
        Entry* to = row_.data() + filled;
        // Without a branch, so that it takes four at a time.
        for (int k = 0; k < count; ++k) {
            const Entry entry{columns[k], values[k]};
            to[k].gene = entry.gene;
            to[k].value = entry.value;
            highest = std::max<std::uint32_t>(highest, entry.gene);
            faults |= static_cast<int>(entry.value < 0) |
                      static_cast<int>(!(entry.value <= std::numeric_limits<float>::max()));
        }
        if (highest >= columns_) throw Fault(path_ + "/indices points outside the matrix");
        filled += count;
        left -= count;
    }
    hasCounts_ = faults == 0;
    return {row_.data(), filled};
}

}  // namespace cellproof::store
