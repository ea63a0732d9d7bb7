#pragma once

#include <cmath>
#include <string>

#include "study/json.hpp"

namespace cellproof {

/// A setting with at most six decimals, and none if it is whole.
inline std::string settingText(const Json& value) {
    if (!value.is_number_float()) return value.is_string() ? value.get<std::string>() : jsonText(value);
    const double number = std::round(value.get<double>() * 1e6) / 1e6;
    return number == std::floor(number) ? std::to_string(std::llround(number)) : jsonText(number);
}

}  // namespace cellproof
