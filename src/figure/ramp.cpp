#include "figure/ramp.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "base/text.hpp"

namespace cellproof {
namespace {

// The cells are in random order, so the first of them place the ends as well as all would.
constexpr std::size_t cellsForRampEnds = 20'000;

/// NaN is above nothing.
std::vector<float> firstValuesAbove(std::span<const float> values, float least) {
    std::vector<float> first;
    for (std::size_t cell = 0; cell < values.size() && first.size() < cellsForRampEnds; ++cell) {
        if (values[cell] > least) first.push_back(values[cell]);
    }
    return first;
}

float valueOfRank(std::vector<float>& values, std::size_t rank) {
    std::ranges::nth_element(values, values.begin() + rank);
    return values[rank];
}

}  // namespace

float RampEnds::shareOf(float value) const {
    const auto scaled = [&](float given) { return logarithmic ? std::log(1 + given) : given; };
    const float share = (scaled(value) - scaled(low)) / (scaled(high) - scaled(low));
    return share > 0 ? std::min(share, 1.f) : 0;
}

std::string RampEnds::lowText() const {
    return low == 0 ? "0" : "≤ " + measureText(low);
}

std::string RampEnds::highText() const {
    return high == low ? measureText(high) : "≥ " + measureText(high);
}

RampEnds rampEnds(std::span<const float> values, bool logarithmic) {
    std::vector<float> first = firstValuesAbove(values, -INFINITY);
    if (first.empty()) return {0, 0, logarithmic};
    const std::size_t extreme = first.size() / 200;
    RampEnds ends{valueOfRank(first, extreme), valueOfRank(first, first.size() - 1 - extreme), logarithmic};
    if (ends.high > ends.low) return ends;
    for (const float value : values) ends.high = std::max(ends.high, value);
    return ends;
}

RampEnds expressionEnds(std::span<const float> values) {
    std::vector<float> first = firstValuesAbove(values, 0);
    if (first.empty()) return {};
    return {0, std::ceil(valueOfRank(first, first.size() - 1 - first.size() / 100) * 10) / 10};
}

Colour measureColour(float share) {
    return rampColour(share > 0 ? .16f + .8f * std::min(share, 1.f) : .16f);
}

Colour expressionColour(float share) {
    constexpr std::array stops{rgb(0xDADDE2), rgb(0xFBC68E), rgb(0xF4805E),
                               rgb(0xC53C72), rgb(0x75207F), rgb(0x281059)};
    return colourAlong(stops, share);
}

std::string measureText(float value) {
    if (std::abs(value) >= 100 || value == std::round(value)) return withCommas(std::llround(value));
    std::string text = decimal(value, 2);
    if (text.ends_with('0')) text.pop_back();
    return text;
}

}  // namespace cellproof
