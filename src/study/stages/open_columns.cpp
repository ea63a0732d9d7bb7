#include "study/stages/open_columns.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <set>

namespace cellproof {
namespace {

bool mayShowColumn(const Study& study, const Annotation& column) {
    return !study.sealed() || std::ranges::count(study.keys().sealedColumns, column.name) == 0;
}

}  // namespace

std::vector<const Annotation*> visibleColumns(const Study& study) {
    std::vector<const Annotation*> columns = columnsOf(study.survey());
    std::erase_if(columns, [&](const Annotation* column) {
        return !mayShowColumn(study, *column) || repeatsSample(*column, study.survey());
    });
    return columns;
}

const Annotation* openColumn(const Study& study, std::string_view name) {
    for (const Annotation* column : columnsOf(study.survey())) {
        if (column->name == name) return mayShowColumn(study, *column) ? column : nullptr;
    }
    return nullptr;
}

bool holdsCodes(const Annotation& column) {
    constexpr std::size_t mostCodes = 500;
    if (column.levels.size() > mostCodes) return false;
    std::set<double> numbers;
    return std::ranges::any_of(column.levels, [&](const std::string& level) {
        char* end = nullptr;
        const double number = std::strtod(level.c_str(), &end);
        return *end == 0 && !std::isnan(number) && !numbers.insert(number).second;
    });
}

}  // namespace cellproof
