#pragma once

#include <algorithm>
#include <charconv>
#include <string_view>

namespace cellproof {

/// Cuts the next row, field or word off the front of a table of assets/knowledge/.
inline std::string_view takeUntil(std::string_view& text, char separator) {
    const std::string_view part = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    return part;
}

inline int takeNumber(std::string_view& text, char separator) {
    const std::string_view digits = takeUntil(text, separator);
    int number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return number;
}

}  // namespace cellproof
