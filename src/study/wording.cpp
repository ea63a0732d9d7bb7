#include "study/wording.hpp"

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

}  // namespace cellproof
