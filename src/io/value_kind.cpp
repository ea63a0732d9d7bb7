#include "io/value_kind.hpp"

#include <algorithm>
#include <cmath>

namespace cellproof {

ValueKind kindOfValues(std::span<const float> values) {
    // log2 of a million, which no logged value per million exceeds.
    constexpr float largestLogged = 20;
    if (std::ranges::any_of(values, [](float value) { return value < 0; })) return ValueKind::scaled;
    const auto isWhole = [](float value) { return value == std::round(value); };
    if (std::ranges::all_of(values, isWhole)) return ValueKind::counts;

    // Reads that are shared out among genes leave most counts whole. So does log2(1 + count), for counts of 1 and 3.
    const bool small = std::ranges::max(values) <= largestLogged;
    const bool log2OfCounts = small && std::ranges::all_of(values, [](float value) {
                                  return std::abs(std::log2(std::round(std::exp2(value))) - value) < 0.006F;
                              });
    if (!log2OfCounts && 2 * std::ranges::count_if(values, isWhole) > std::ssize(values)) return ValueKind::counts;
    return small ? ValueKind::logged : ValueKind::normalised;
}

}  // namespace cellproof
