#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "io/format.hpp"
#include "io/table_reader.hpp"

namespace cellproof {

/// A table that names a matrix's cells or features, one a row.
class NameTable {
public:
    NameTable(const StoredFile& file, std::string_view separators, const Task& task);

    std::int64_t rows() const { return columns_.empty() ? 0 : std::ssize(columns_[0]); }

    /// Whether the table has this many rows, if need be without a first row that may be a header.
    bool canHave(std::int64_t count) const { return rows() == count || (doubtfulHeader_ && rows() - 1 == count); }

    /// Settles that doubt. `canHave(count)` holds.
    void fitTo(std::int64_t count);

    /// The first column gives the barcodes, and the others become annotations.
    void moveToCells(SampleContents& sample) &&;

    /// The columns are id, symbol and type, unless a header says otherwise.
    void moveToFeatures(SampleContents& sample) &&;

private:
    void takeHeader(TableRow header);
    void dropRowNumbers();
    void requireIds() const;
    std::size_t columnTitled(std::initializer_list<std::string_view> words, std::size_t otherwise) const;

    std::string name_;
    TableRow header_;
    std::optional<TableRow> doubtfulHeader_;
    std::vector<std::vector<std::string>> columns_;
};

}  // namespace cellproof
