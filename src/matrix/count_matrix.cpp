#include "matrix/count_matrix.hpp"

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
    selected.genes_ = genes_;
    selected.chunks_ = chunks_;
    selected.rows_.reserve(cells.size());
    for (const int cell : cells) selected.rows_.push_back(rows_[cell]);
    return selected;
}

CountMatrix CountMatrix::stack(std::span<const CountMatrix> parts) {
    CountMatrix whole;
    for (const CountMatrix& part : parts) {
        whole.genes_ = part.genes_;
        whole.rows_.insert(whole.rows_.end(), part.rows_.begin(), part.rows_.end());
        whole.chunks_.insert(whole.chunks_.end(), part.chunks_.begin(), part.chunks_.end());
    }
    return whole;
}

}  // namespace cellproof
