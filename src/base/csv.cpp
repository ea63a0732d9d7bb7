#include "base/csv.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "base/text.hpp"

namespace cellproof {
CsvWriter& CsvWriter::text(std::string_view value) {
    startField();
    const bool quoted = value.find_first_of(",;\t\"\r\n") != std::string_view::npos;
    if (quoted) content_ += '"';
    if (value.find_first_of("=+-@\t\r") == 0 && !(value.starts_with('-') && numberSpeltBy(value))) content_ += '\'';
    for (const char letter : value) {
        content_ += letter;
        if (letter == '"') content_ += letter;
    }
    if (quoted) content_ += '"';
    return *this;
}

CsvWriter& CsvWriter::titles(std::initializer_list<std::string_view> values) {
    for (const std::string_view value : values) text(value);
    return *this;
}

CsvWriter& CsvWriter::number(double value) {
    if (std::isnan(value) || (std::abs(value) < 1e15 && value == std::floor(value))) return exactNumber(value, false);
    startField();
    std::array<char, 32> digits{};
    const auto written =
        std::to_chars(digits.data(), digits.data() + digits.size(), value, std::chars_format::general, 7);
    content_.append(digits.data(), written.ptr - digits.data());
    return *this;
}

CsvWriter& CsvWriter::exactNumber(double value, bool single) {
    startField();
    appendNumber(content_, value, single);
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
