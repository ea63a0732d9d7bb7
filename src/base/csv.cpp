#include "base/csv.hpp"

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace cellproof {
namespace {

bool isNegativeNumber(std::string_view text) {
    if (!text.starts_with('-') || text.find_first_not_of("+-.0123456789eE") != std::string_view::npos) return false;
    const std::string digits(text);
    char* end = nullptr;
    return std::isfinite(std::strtod(digits.c_str(), &end)) && *end == 0;
}

}  // namespace

CsvWriter& CsvWriter::text(std::string_view value) {
    startField();
    const bool quoted = value.find_first_of(",;\t\"\r\n") != std::string_view::npos;
    if (quoted) content_ += '"';
    if (value.find_first_of("=+-@\t\r") == 0 && !isNegativeNumber(value)) content_ += '\'';
    for (const char letter : value) content_.append(letter == '"' ? 2 : 1, letter);
    if (quoted) content_ += '"';
    return *this;
}

CsvWriter& CsvWriter::titles(std::initializer_list<std::string_view> values) {
    for (const std::string_view value : values) text(value);
    return *this;
}

CsvWriter& CsvWriter::number(double value) {
    startField();
    if (std::abs(value) < 1e15 && value == std::floor(value)) {
        content_ += std::to_string(static_cast<long long>(value));
    } else if (!std::isnan(value)) {
        std::array<char, 32> digits{};
        std::snprintf(digits.data(), digits.size(), "%.7g", value);
        content_ += digits.data();
    }
    return *this;
}

void CsvWriter::endRow() {
    content_ += '\n';
    rowStarted_ = false;
}

void CsvWriter::startField() {
    if (rowStarted_) content_ += ',';
    rowStarted_ = true;
}

}  // namespace cellproof
