#include "study/wording.hpp"

#include <cmath>

#include "base/text.hpp"

namespace cellproof {

std::string decimalBeside(double value, double other) {
    int places = 2;
    while (value != other && places < 17 && decimal(value, places) == decimal(other, places)) ++places;
    return decimal(value, places);
}

std::string shareText(double share) {
    if (share > 0 && share < 0.01) return "under 1%";
    return share > 0.99 && share < 1 ? "over 99%" : percent(share);
}

std::string settingText(const Json& value) {
    if (!value.is_number_float()) return value.is_string() ? value.get<std::string>() : jsonText(value);
    const double number = std::round(value.get<double>() * 1e6) / 1e6;
    return number == std::floor(number) ? std::to_string(std::llround(number)) : jsonText(number);
}

}  // namespace cellproof
