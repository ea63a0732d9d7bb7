#include "study/stages/open_columns.hpp"

#include <algorithm>

namespace cellproof {
namespace {

bool mayShowColumn(const Study& study, const Annotation& column) {
    return !study.sealed() || std::ranges::count(study.keys().sealedColumns, column.name) == 0;
}

}  // namespace

std::vector<const Annotation*> visibleColumns(const Study& study) {
    std::vector<const Annotation*> columns = columnsOf(study.survey());
    std::erase_if(columns, [&](const Annotation* column) { return !mayShowColumn(study, *column); });
    return columns;
}

const Annotation* openColumn(const Study& study, std::string_view name) {
    for (const Annotation* column : columnsOf(study.survey())) {
        if (column->name == name) return mayShowColumn(study, *column) ? column : nullptr;
    }
    return nullptr;
}

}  // namespace cellproof
