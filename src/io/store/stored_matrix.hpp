#pragma once

#include "io/format.hpp"
#include "io/store/node.hpp"

namespace cellproof::store {

/// Where a matrix lies in a file, and which way round. A sparse one is a group of data, indices and indptr, whose
/// rows are the runs that indptr marks.
struct StoredMatrix {
    std::string path;
    bool isSparse = false;
    bool cellsAreRows = true;
    std::int64_t rows = 0;
    std::int64_t columns = 0;

    std::int64_t cells() const { return cellsAreRows ? rows : columns; }
    std::int64_t features() const { return cellsAreRows ? columns : rows; }
};

StoredMatrix denseMatrix(const Node& node, bool cellsAreRows);

/// Makes the guess "layer" among those of `matrices` that `group` has, the first of which is the main one, and the
/// contents of its group "layers".
StoredMatrix chooseStoredLayer(const Node& group, const Texts& matrices,
                               const std::function<StoredMatrix(const Node&)>& describe, const std::string& fileName,
                               const Choices& choices, SampleContents& sample);

/// Makes `matrix` the source of `sample`, whose barcodes and features must fit it.
void attachMatrix(const Store& file, const StoredMatrix& matrix, SampleContents& sample);

}  // namespace cellproof::store
