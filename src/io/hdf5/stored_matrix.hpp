#pragma once

#include "io/format.hpp"
#include "io/hdf5/node.hpp"

namespace cellproof::hdf5 {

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

StoredMatrix denseMatrix(Node node, bool cellsAreRows);

struct ValueSample {
    std::vector<float> nonZeros;  // From places throughout the matrix.
    std::int64_t entries = 0;     // Of the whole matrix; an estimate if it is dense.
};

ValueSample sampleValues(const Node& root, const StoredMatrix& matrix);

/// Makes `matrix` the source of `sample`, whose barcodes and features must fit it.
void attachMatrix(const StoredFile& file, const StoredMatrix& matrix, SampleContents& sample);

}  // namespace cellproof::hdf5
