#include "io/value_kind.hpp"

#include <algorithm>
#include <cmath>

namespace cellproof {

ValueKind kindOfValues(std::span<const float> values) {
    // log2 of a million, which no logged value per million exceeds.
    constexpr float largestLogged = 20;
    if (std::ranges::any_of(values, [](float value) { return value < 0; })) return ValueKind::scaled;
    if (std::ranges::all_of(values, [](float value) { return value == std::round(value); })) return ValueKind::counts;
    return std::ranges::max(values) <= largestLogged ? ValueKind::logged : ValueKind::normalised;
}

}  // namespace cellproof
