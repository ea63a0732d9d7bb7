#include "base/column_numbers.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/measurement.hpp"
#include "base/text.hpp"

namespace cellproof {
std::vector<double> numbersIn(const Annotation& column) {
    if (column.measured) return column.measured->all();
    std::vector<double> ofLevel, numbers;
    for (const std::string& level : column.levels) ofLevel.push_back(numberSpeltBy(level).value_or(NAN));
    for (const int level : column.levelOf) numbers.push_back(level == unassigned ? NAN : ofLevel[level]);
    return numbers;
}

bool holdsCodes(const Annotation& column) {
    constexpr std::size_t mostCodes = 500;
    std::set<double> numbers;
    return column.levels.size() <= mostCodes && std::ranges::any_of(column.levels, [&](const std::string& level) {
               return numberSpeltBy(level) && !numbers.insert(*numberSpeltBy(level)).second;
           });
}

bool holdsNumbers(const Annotation& column) {
    const auto isWord = [](const std::string& level) { return !numberSpeltBy(level); };
    return std::ranges::none_of(column.levels, isWord) && !holdsCodes(column);
}

bool identifiesCells(const Annotation& column) {
    const auto isText = [](const std::string& level) {
        return level.find_first_not_of("+-.0123456789eE") != std::string::npos;
    };
    return 2 * std::ssize(column.levels) > column.cellsWithValue() &&
           2 * std::ranges::count_if(column.levels, isText) > std::ssize(column.levels);
}

bool isMeasure(const Annotation& column, std::size_t mostGroups) {
    if (column.measured) return true;
    if (column.levels.size() <= mostGroups || holdsCodes(column)) return false;
    int words = 0;
    for (std::size_t probe = 0; probe <= mostGroups; ++probe)
        words += !numberSpeltBy(column.levels[probe * (column.levels.size() - 1) / mostGroups]);
    return words <= 1;
}

}  // namespace cellproof
