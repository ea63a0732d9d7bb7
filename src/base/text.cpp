#include "base/text.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstdio>

namespace cellproof {

std::string withCommas(std::int64_t number) {
    std::string text = std::to_string(number);
    const int firstDigit = number < 0 ? 1 : 0;
    for (int at = static_cast<int>(text.size()) - 3; at > firstDigit; at -= 3) text.insert(at, ",");
    return text;
}

std::string countOf(std::int64_t number, std::string_view noun) {
    return withCommas(number) + " " + std::string(noun) + (number == 1 ? "" : "s");
}

std::string decimal(double value, int places) {
    std::array<char, 64> buffer{};
    std::snprintf(buffer.data(), buffer.size(), "%.*f", places, value);
    const std::string text = buffer.data();
    return text.starts_with('-') && text.find_first_not_of("-0.") == std::string::npos ? text.substr(1) : text;
}

void appendNumber(std::string& text, double number, bool single) {
    if (std::isnan(number)) return;
    std::array<char, 32> digits{};
    char* const first = digits.data();
    char* const last = first + digits.size();
    const bool whole = std::abs(number) < 1e15 && number == std::floor(number);
    const auto written = whole    ? std::to_chars(first, last, static_cast<long long>(number))
                         : single ? std::to_chars(first, last, static_cast<float>(number))
                                  : std::to_chars(first, last, number);
    text.append(first, written.ptr - first);
}

std::string textOfNumber(double number, bool single) {
    std::string text;
    appendNumber(text, number, single);
    return text;
}

std::optional<double> numberSpeltBy(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double number = 0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
    const bool isWhole = error == std::errc() && end == text.data() + text.size();
    return isWhole && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

std::string textOfDate(double days) {
    using namespace std::chrono;
    if (!(std::abs(days) < 1e6)) return "";
    const year_month_day date{sys_days(std::chrono::days(static_cast<int>(std::floor(days))))};
    std::array<char, 32> buffer{};
    std::snprintf(buffer.data(), buffer.size(), "%04d-%02u-%02u", static_cast<int>(date.year()),
                  static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
    return buffer.data();
}

std::string percent(double share) {
    return decimal(100 * share, 0) + "%";
}

std::string listOf(std::span<const std::string> items, std::size_t most) {
    const std::size_t shown = std::min(items.size(), most);
    std::string text;
    for (std::size_t i = 0; i < shown; ++i) {
        if (i > 0) text += i + 1 == items.size() ? " and " : ", ";
        text += items[i];
    }
    if (shown < items.size()) text += " and " + std::to_string(items.size() - shown) + " more";
    return text;
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return lower;
}

}  // namespace cellproof
