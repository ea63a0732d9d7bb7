#pragma once

#include <string>
#include <vector>

#include "io/tables/name_patterns.hpp"
#include "io/tables/table_lines.hpp"
#include "io/tables/table_numbers.hpp"
#include "io/tables/table_start.hpp"

namespace cellproof {

/// What reading a dense table needs to know.
struct DenseLayout {
    /// Neighbouring columns of values, or one other column.
    struct Stretch {
        int values = 0;
        bool isText = false;
        bool isMeasure = false;  // A column that is none of the three is left out.
    };

    DenseLayout(const StoredFile& stored, const TableStart& start);

    StoredFile file;
    char separator;
    std::int64_t firstLine;
    std::size_t width;
    std::vector<Stretch> stretches;
    char decimalMark = '.';
    bool mayHaveMeasureRows = false;  // The columns are named like cells, and the first names the rows.
};

/// Streams the rows of a dense table, without summary rows and rows that describe the cells.
class DenseRows {
public:
    DenseRows(const DenseLayout& layout, const Task& task)
        : lines(layout.file, layout.separator, layout.firstLine, task), layout_(layout) {}

    /// Moves to the next row, which need not be read.
    bool next() {
        while (lines.nextLine()) {
            const std::string_view name = lines.peekField();
            if (isSummaryName(name)) {
                ++summaryRows;
            } else if (layout_.mayHaveMeasureRows && isSurelyMeasure(name)) {
                takeMeasureRow();
            } else {
                return true;
            }
        }
        return false;
    }

    /// Fills `texts` and `measures`, and calls `add(column, value)` for values above zero. `parse(field)` reads all but
    /// plain digits.
    void read(auto parse, auto add) {
        texts.clear();
        measures.clear();
        int column = 0;
        for (const DenseLayout::Stretch& stretch : layout_.stretches) {
            if (stretch.values == 0) {
                const std::string_view field = lines.takeField();
                if (stretch.isText) texts.emplace_back(field);
                if (stretch.isMeasure) measures.emplace_back(field);
            }
            for (const int end = column + stretch.values; (column += lines.skipZeros(end - column)) < end; ++column) {
                std::optional<float> value = lines.takeDigits();
                if (!value) {
                    if (!lines.hasField()) failOnShortRow();
                    const std::string_view field = lines.takeField();
                    value = requireCount(parse(field), field, layout_.file.name, lines.line());
                }
                if (*value > 0) add(column, *value);
            }
        }
        lines.requireEnd(layout_.width);
    }

    TableLines lines;
    std::vector<std::string> texts;
    std::vector<std::string> measures;
    int summaryRows = 0;
    std::vector<Annotation> measureRows;  // With a text for each column of values.

private:
    void takeMeasureRow();
    [[noreturn]] void failOnShortRow() const;

    const DenseLayout& layout_;
};

}  // namespace cellproof
