#include "viewer/map/stepped.hpp"

#include <algorithm>
#include <cmath>

namespace cellproof::viewer {

Shading stepped(const Colouring& colouring, const Values& values) {
    Colouring steps = colouring;
    if (colouring.categorical()) {
        steps.palette.clear();
        for (int i = 0; i < std::ssize(colouring.categories); ++i) steps.palette.push_back(colouring.colourOf(i));
        return {steps, values};
    }
    const bool gene = colouring.query.starts_with("gene/"),
               logarithmic = colouring.kind == Colouring::Kind::Logarithmic;
    const RampEnds ends = gene ? expressionEnds(*values) : rampEnds(*values, logarithmic);
    const auto scaled = [&](float value) { return logarithmic ? std::log1p(value) : value; };

    constexpr int last = 63;
    steps.kind = Colouring::Kind::Labels;
    steps.ramp = ends;
    for (int step = 0; step <= last; ++step) {
        const float share = float(step) / last, value = std::lerp(scaled(ends.low), scaled(ends.high), share);
        const char* relation = step == 0 ? " ≤ " : step == last ? " ≥ " : ": about ";
        steps.categories.push_back(colouring.title + relation + measureText(logarithmic ? std::expm1(value) : value));
        steps.palette.push_back(gene && step == 0 ? faintCell : measureColour(share));
    }
    auto stepOf = std::make_shared<std::vector<float>>();
    for (const float value : *values)
        stepOf->push_back(std::isnan(value) ? -1 : std::round(ends.shareOf(value) * last));
    return {steps, stepOf};
}

}  // namespace cellproof::viewer
