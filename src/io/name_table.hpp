#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "io/format.hpp"
#include "io/table_reader.hpp"

namespace cellproof {

/// A table that names a matrix's cells or features, one a row.
class NameTable {
public:
    /// `sizes` are the matrix's two sides. They settle whether a doubtful first row is a header.
    NameTable(const StoredFile& file, std::span<const std::int64_t> sizes, std::string_view separators,
              const Task& task);

    std::int64_t rows() const { return columns_.empty() ? 0 : std::ssize(columns_[0]); }

    /// The first column gives the barcodes, and the others become annotations.
    void moveToCells(SampleContents& sample) &&;

    /// The columns are id, symbol and type, unless a header says otherwise.
    void moveToFeatures(SampleContents& sample) &&;

private:
    void dropRowNumbers();
    void requireIds() const;
    std::size_t columnTitled(std::initializer_list<std::string_view> words, std::size_t otherwise) const;

    std::string name_;
    TableRow header_;
    std::vector<std::vector<std::string>> columns_;
};

}  // namespace cellproof
