#pragma once

#include "io/store/window.hpp"
#include "matrix/row_coding.hpp"

namespace cellproof::store {

/// A group of `indptr`, `indices` and `data`, which is read row by row.
class SparseRows {
public:
    /// Throws Fault if the three do not fit together.
    SparseRows(const Node& group, std::int64_t columns);

    std::int64_t rows() const { return std::ssize(offsets_) - 1; }
    std::int64_t entries(int row) const;

    /// Valid until the next call. An entry's `gene` is its column. Throws Fault for one outside the matrix.
    std::span<const Entry> row(int row);
    /// Whether that row has no negative, infinite or missing value.
    bool rowHasCounts() const { return hasCounts_; }

private:
    std::string path_;
    std::int64_t columns_;
    std::vector<std::int64_t> offsets_;
    Window<int> indices_;
    Window<float> data_;
    std::vector<Entry> row_;
    bool hasCounts_ = true;
};

}  // namespace cellproof::store
