#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/line_reader.hpp"

namespace cellproof {

struct TableRow {
    std::int64_t line = 0;
    std::vector<std::string> fields;  // Without quotes and surrounding spaces.

    /// Empty past the end of a short row.
    const std::string& operator[](std::size_t column) const {
        static const std::string none;
        return column < fields.size() ? fields[column] : none;
    }
};

/// Streams the rows of delimited UTF-8 text, without empty rows and `#` comments.
class TableReader {
public:
    /// The separator is the one of `separators` that cuts the first lines most evenly; earlier ones win a tie.
    /// A space is tried only if none of the others fits.
    TableReader(const StoredFile& file, const Task& task, std::string_view separators = "\t;,| ");

    std::optional<TableRow> next();

    char separator() const { return separator_; }

private:
    struct Line {
        std::int64_t number = 0;
        std::string text;
    };

    std::optional<Line> readLine();
    std::optional<Line> nextLine();
    void chooseSeparator(std::string_view separators);

    std::string name_;
    LineReader lines_;
    std::deque<Line> readAhead_;
    char separator_ = '\t';
};

/// For a source, which outlives the survey and should not hold on to the file's first bytes.
inline StoredFile withoutHead(StoredFile file) {
    file.head = nullptr;
    file.headIsAll = false;
    return file;
}

/// A line that a TableReader reads as these fields. Line breaks and tabs in them become spaces.
std::string lineOfFields(std::vector<std::string> fields);

/// Without spaces and tabs at its ends.
std::string_view trimmed(std::string_view text);

/// Turns no-break spaces into spaces, and trims.
void tidySpaces(std::string& field);

/// Whether the line starts with `#`, other than a spreadsheet's error in place of a name.
bool isCommentLine(std::string_view line);

/// Whether this is a usual title for a column of cell or gene ids, in any spelling.
bool isIdTitle(std::string_view field);

/// Whether this is how R, pandas or a spreadsheet writes a missing value.
bool isMissingValue(std::string_view field);

/// Only the letters and digits, in lower case: "Cell_ID" gives "cellid".
std::string plainTitle(std::string_view field);

}  // namespace cellproof
