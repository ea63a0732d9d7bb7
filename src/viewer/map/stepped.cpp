#include "viewer/map/stepped.hpp"

#include <algorithm>
#include <cmath>

namespace cellproof::viewer {

Shading stepped(const Colouring& colouring, const Values& values) {
    Colouring steps = colouring;
    if (colouring.categorical()) {
        for (int i = 0; i < std::ssize(colouring.categories); ++i) steps.palette.push_back(colouring.colourOf(i));
        return {steps, values};
    }
    auto known = std::make_shared<std::vector<float>>(*values);
    std::erase_if(*known, [](float value) { return std::isnan(value); });
    const Shading smooth(colouring, known);
    const bool logarithmic = colouring.kind == Colouring::Kind::Logarithmic;
    const auto scaled = [&](float value) { return logarithmic ? std::log1p(value) : value; };
    const float low = scaled(smooth.low()), span = scaled(smooth.high()) - low;

    constexpr int last = 63;
    steps.kind = Colouring::Kind::Labels;
    steps.ramp = {smooth.low(), smooth.high(), logarithmic};
    for (int step = 0; step <= last; ++step) {
        const float share = float(step) / last, value = low + share * span;
        const char* relation = step == 0 ? " ≤ " : step == last ? " ≥ " : ": about ";
        steps.categories.push_back(colouring.title + relation + measureText(logarithmic ? std::expm1(value) : value));
        steps.palette.push_back(measureColour(share));
    }
    auto stepOf = std::make_shared<std::vector<float>>();
    for (const float value : *values) {
        const float share = span > 0 ? std::clamp((scaled(value) - low) / span, 0.f, 1.f) : 0;
        stepOf->push_back(std::isnan(value) ? -1 : std::round(share * last));
    }
    return {steps, stepOf};
}

}  // namespace cellproof::viewer
