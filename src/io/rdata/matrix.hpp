#pragma once

#include "io/layer_choice.hpp"
#include "io/rdata/object.hpp"

namespace cellproof::rdata {

/// A matrix of a file, dense or sparse. It outlives the document.
struct Matrix {
    std::int64_t rows = 0;
    std::int64_t columns = 0;
    const Object* rowNames = nullptr;  // These two only while the document lives. They may be null objects.
    const Object* columnNames = nullptr;

    std::vector<std::shared_ptr<Numbers>> values;  // Dense ones run down the columns.
    std::shared_ptr<Numbers> rowOfValue;
    std::shared_ptr<Numbers> columnOfValue;
    std::shared_ptr<Numbers> starts;  // Of the runs of values along the side that has no indices.

    bool isEmpty() const { return rows == 0 || columns == 0; }
    ValueSample sample(Document& document) const;
};

bool isMatrix(const Object& object);

/// Throws Fault if it is none that can be read, and says what it is.
Matrix matrixOf(const Object& object, const std::string& name, Document& document);

/// A matrix as a part of a sample.
struct PlacedMatrix {
    std::string name;
    Matrix matrix;
    std::vector<int> cellOf;  // `unassigned` for one that is left out.
    std::vector<int> featureOf;
    bool cellsAreRows = false;
};

std::shared_ptr<const MatrixSource> sourceOf(const StoredFile& file, std::vector<PlacedMatrix> parts);

}  // namespace cellproof::rdata
