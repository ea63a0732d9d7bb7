#include "base/column_numbers.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <set>

namespace cellproof {
namespace {

double numberInText(const std::string& text) {
    char* end = nullptr;
    const double number = std::strtod(text.c_str(), &end);
    return *end == 0 && std::isfinite(number) ? number : NAN;
}

}  // namespace

std::vector<double> numbersIn(const Annotation& column) {
    std::vector<double> ofLevel, numbers;
    for (const std::string& level : column.levels) ofLevel.push_back(numberInText(level));
    for (const int level : column.levelOf) numbers.push_back(level == unassigned ? NAN : ofLevel[level]);
    return numbers;
}

bool holdsCodes(const Annotation& column) {
    constexpr std::size_t mostCodes = 500;
    std::set<double> numbers;
    return column.levels.size() <= mostCodes && std::ranges::any_of(column.levels, [&](const std::string& level) {
               return !std::isnan(numberInText(level)) && !numbers.insert(numberInText(level)).second;
           });
}

bool holdsNumbers(const Annotation& column) {
    const auto isWord = [](const std::string& level) { return std::isnan(numberInText(level)); };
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
    if (column.levels.size() <= mostGroups || holdsCodes(column)) return false;
    int words = 0;
    for (std::size_t probe = 0; probe <= mostGroups; ++probe)
        words += std::isnan(numberInText(column.levels[probe * (column.levels.size() - 1) / mostGroups]));
    return words <= 1;
}

}  // namespace cellproof
