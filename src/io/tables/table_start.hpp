#pragma once

#include <string>
#include <vector>

#include "io/table_reader.hpp"

namespace cellproof {

/// The layout of a table, as its first rows show it.
struct TableStart {
    /// Throws InputError if the file is not a table of text.
    explicit TableStart(const StoredFile& file);

    char separator = '\t';
    std::int64_t firstLine = 0;       // Of the rows below the header.
    std::vector<std::string> titles;  // One a column; all empty without a header.
    bool hasHeader = false;
    std::vector<TableRow> rows;

    /// The columns of numbers, without those that name the rows or give a gene's position and length.
    std::vector<int> valueColumns;
    std::vector<int> textColumns;     // The others that hold anything, without row numbers. The first names the rows.
    std::vector<int> measureColumns;  // Numbers that describe the rows, such as a cell's cluster.

    bool hasFractions = false;
    bool hasNegatives = false;

    /// The titles of the first few thousand value columns.
    std::vector<std::string> valueTitles() const;

    /// What the first rows have in this column.
    std::vector<std::string> column(int index) const;

    /// The same for each column of text.
    std::vector<std::vector<std::string>> rowNames() const;

private:
    void takeHeader(const std::vector<bool>& isNumeric);
    void sortColumns(const std::vector<bool>& isNumeric);
    void setMeasuresApart();
    bool firstColumnHoldsValues() const;
    bool firstColumnCountsRows() const;
};

/// The share of `names` that pass `test`, or 0 if there are none.
double shareOf(const std::vector<std::string>& names, bool (*test)(std::string_view));

}  // namespace cellproof
