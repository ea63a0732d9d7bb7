#include "io/tables/table_numbers.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <limits>

#include "base/text.hpp"
#include "io/line_reader.hpp"
#include "io/table_reader.hpp"

namespace cellproof {
namespace {

std::optional<double> parsePlain(std::string_view text, char decimalMark) {
    double number = 0;
    const char* const end = std::to_address(text.end());
    const fast_float::parse_options options(fast_float::chars_format::general, decimalMark);
    const auto parsed = fast_float::from_chars_advanced(std::to_address(text.begin()), end, number, options);
    if (parsed.ec == std::errc::invalid_argument || parsed.ptr != end) return std::nullopt;
    return number;
}

}  // namespace

std::optional<double> parseNumber(std::string_view field, char decimalMark) {
    if (field.starts_with('+')) field.remove_prefix(1);
    if (field.empty() || field[0] > '9') return std::nullopt;
    if (const auto number = parsePlain(field, decimalMark)) return number;

    constexpr std::string_view digits = "0123456789";
    std::size_t at = field.find_first_not_of(digits);
    const bool hasExponent = field.find_first_of("eE") != std::string_view::npos;
    if (at == 0 || at > 3 || field[0] == '0' || hasExponent) return std::nullopt;
    const char groupMark = field[at];
    if (groupMark == decimalMark || std::string_view("., '").find(groupMark) == std::string_view::npos) {
        return std::nullopt;
    }
    std::string plain(field.substr(0, at));
    for (; at < field.size() && field[at] == groupMark; at += 4) {
        if (std::min(field.find_first_not_of(digits, at + 1), field.size()) != at + 4) return std::nullopt;
        plain += field.substr(at + 1, 3);
    }
    return parsePlain(plain.append(field.substr(at)), decimalMark);
}

std::optional<double> parseAnyNumber(std::string_view field) {
    const auto number = parseNumber(field, '.');
    return number ? number : parseNumber(field, ',');
}

float requireCount(std::optional<double> number, std::string_view field, std::string_view file, std::int64_t line) {
    if (number && *number >= 0 && *number <= std::numeric_limits<float>::max()) return static_cast<float>(*number);
    const std::string place = placeIn(file, line);
    if (isMissingValue(field)) {
        throw InputError(place + "a count is missing" + (field.empty() ? "" : " (" + excerpt(field) + ")") +
                         ". Write 0 where nothing was counted.");
    }
    if (number && *number < 0) {
        throw InputError(place + excerpt(field) +
                         " is negative, so these are not counts. Export the raw counts, not scaled values.");
    }
    throw InputError(place + excerpt(field) + " is not a count. Keep one row of titles, and only numbers below it.");
}

void DecimalMark::see(std::string_view field, std::int64_t line) {
    if (std::ranges::none_of(field, [](char letter) { return letter == '.' || letter == ','; })) return;
    const bool hasComma = field.find(',') != std::string_view::npos;
    if (!hasComma && point_.line > 0 && std::ranges::count(field, '.') == 1) return;
    const bool fitsPoint = parseNumber(field, '.').has_value();
    // Where commas separate the fields, nobody groups thousands with points.
    const bool fitsComma = (hasComma || separator_ != ',' || !fitsPoint) && parseNumber(field, ',');
    Example& example = fitsPoint && fitsComma ? either_ : fitsPoint ? point_ : comma_;
    if (example.line == 0) example = {std::string(field), line};
}

char DecimalMark::settle(const Choices& choices, std::vector<Guess>& made) const {
    if (point_.line > 0 && comma_.line > 0) {
        throw InputError(placeIn(file_, comma_.line) + excerpt(comma_.text) + " has a decimal comma, but " +
                         excerpt(point_.text) + " on line " + withCommas(point_.line) +
                         " has a decimal point. Save the table with one of them.");
    }
    if (comma_.line > 0) return ',';
    if (point_.line > 0 || either_.line == 0) return '.';
    const Guess guess{.name = "decimal",
                      .title = "Decimal mark",
                      .options = {"point", "comma"},
                      .reason = placeIn(file_, either_.line) + excerpt(either_.text) +
                                " may be a fraction or a number above 999, depending on the decimal mark."};
    return decide(guess, choices, made) == "point" ? '.' : ',';
}

}  // namespace cellproof
