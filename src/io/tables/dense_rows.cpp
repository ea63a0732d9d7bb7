#include "io/tables/dense_rows.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "io/limits.hpp"

namespace cellproof {

DenseLayout::DenseLayout(const StoredFile& stored, const TableStart& start)
    : file(withoutHead(stored)), separator(start.separator), firstLine(start.firstLine), width(start.titles.size()) {
    mayHaveMeasureRows = !start.textColumns.empty() && start.textColumns[0] == 0 &&
                         shareOf(start.valueTitles(), looksLikeCell) > 0.5 &&
                         shareOf(start.column(0), isSurelyMeasure) <= 0.5;
    for (int index = 0; index < std::ssize(start.titles); ++index) {
        if (!std::ranges::binary_search(start.valueColumns, index)) {
            stretches.push_back({.isText = std::ranges::binary_search(start.textColumns, index),
                                 .isMeasure = std::ranges::binary_search(start.measureColumns, index)});
        } else if (stretches.empty() || stretches.back().values == 0) {
            stretches.push_back({.values = 1});
        } else {
            ++stretches.back().values;
        }
    }
}

void DenseRows::takeMeasureRow() {
    std::string name;
    std::vector<std::string> fields;
    for (const DenseLayout::Stretch& stretch : layout_.stretches) {
        for (int i = 0; i < std::max(1, stretch.values); ++i) {
            const std::string field(lines.takeField());
            if (!field.empty()) lines.requireName(field);
            if (name.empty()) name = field;
            if (stretch.values > 0) fields.push_back(isMissingValue(field) ? "" : field);
        }
    }
    lines.requireEnd(layout_.width);
    limits::check(limits::columns, std::ssize(measureRows), layout_.file.name);
    measureRows.push_back(Annotation::fromTexts(std::move(name), fields));
}

void DenseRows::failOnShortRow() const {
    throw InputError(lines.place() + "the row has fewer than the table's " + countOf(layout_.width, "field") +
                     ". If the file is cut short, download it again; if this is a note, remove it.");
}

}  // namespace cellproof
