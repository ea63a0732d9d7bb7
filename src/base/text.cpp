#include "base/text.hpp"

#include <algorithm>
#include <array>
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
