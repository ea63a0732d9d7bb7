#include "io/tables/dense_rows.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace cellproof {

DenseLayout::DenseLayout(const StoredFile& stored, const TableStart& start)
    : file(withoutHead(stored)), separator(start.separator), firstLine(start.firstLine), width(start.titles.size()) {
    for (int index = 0; index < std::ssize(start.titles); ++index) {
        if (!std::ranges::binary_search(start.valueColumns, index)) {
            stretches.push_back({.isText = std::ranges::binary_search(start.textColumns, index)});
        } else if (stretches.empty() || stretches.back().values == 0) {
            stretches.push_back({.values = 1});
        } else {
            ++stretches.back().values;
        }
    }
}

void DenseRows::failOnShortRow() const {
    throw InputError(lines.place() + "the row has fewer than the table's " + countOf(layout_.width, "field") +
                     ". If the file is cut short, download it again; if this is a note, remove it.");
}

}  // namespace cellproof
