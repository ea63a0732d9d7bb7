#pragma once

#include <algorithm>
#include <string_view>

namespace cellproof {

/// Cuts the next row, field or word off the front of a table of assets/knowledge/.
inline std::string_view takeUntil(std::string_view& text, char separator) {
    const std::string_view part = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    return part;
}

}  // namespace cellproof
