#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace cellproof {

using Json = nlohmann::ordered_json;

/// Throws InputError, which begins with `source` and gives the line and column.
Json parseJson(std::string_view text, const std::string& source);

/// Bytes that are not UTF-8 become U+FFFD.
std::string jsonText(const Json& value, int indent = -1);

template <typename T>
Json orNull(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

}  // namespace cellproof
