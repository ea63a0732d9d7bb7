#pragma once

#include <cstdint>
#include <map>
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

    /// Whether the table has this many rows, if need be without a row that may be a header, and those above it.
    bool canHave(std::int64_t count) const { return rows() == count || doubtfulHeaders_.contains(rows() - count); }

    /// Settles that doubt. `canHave(count)` holds.
    void fitTo(std::int64_t count);

    /// One column gives the barcodes: the first, unless its title or values say otherwise. The others become
    /// annotations.
    void moveToCells(SampleContents& sample) &&;

    /// The columns are id, symbol and type, unless a header says otherwise.
    void moveToFeatures(SampleContents& sample) &&;

private:
    friend class FeatureTables;

    void takeHeader(TableRow header, std::int64_t rowsToDrop);
    void dropRowNumbers();
    void requireIds(std::size_t column) const;
    std::size_t columnTitled(std::initializer_list<std::string_view> words, std::size_t otherwise) const;

    std::string name_;
    TableRow header_;
    std::map<std::int64_t, TableRow> doubtfulHeaders_;  // By the number of rows that end with them.
    std::vector<std::vector<std::string>> columns_;
};

/// Samples of one reference have the same table, which takes longer to parse than hundreds of cells do.
class FeatureTables {
public:
    NameTable read(const StoredFile& file, const Task& task);

private:
    std::string lastText_;
    std::optional<NameTable> last_;
};

}  // namespace cellproof
