#include "figure/axis.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace cellproof {
namespace {

// Keeps a value that is round but for rounding error from costing a whole step.
constexpr double slack = 1e-9;

double roundStep(double least) {
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const int factor : {1, 2, 5}) {
        if (factor * power >= least * (1 - slack)) return factor * power;
    }
    return 10 * power;
}

std::string tickLabel(double value, double step, double largest) {
    if (value != 0 && step >= 1e4) {
        const double unit = largest >= 1e6 ? 1e6 : 1e3;
        return tickLabel(value / unit, step / unit, largest / unit) + (unit == 1e6 ? "M" : "k");
    }
    if (step >= 1) return withCommas(std::llround(value));
    return decimal(value, std::ceil(-std::log10(step) - slack));
}

}  // namespace

Axis roundAxis(double low, double high, int steps) {
    if (!std::isfinite(low) || !std::isfinite(high)) return roundAxis(0, 1, steps);
    if (high - low <= std::abs(low) * slack) {
        const double margin = low == 0 ? 1 : std::abs(low) / 10;
        return roundAxis(low == 0 ? 0 : low - margin, low + margin, steps);
    }
    const double step = roundStep((high - low) / steps);
    const double first = std::floor(low / step + slack);
    const int count = std::ceil(high / step - slack) - first;
    Axis axis{first * step, (first + count) * step};
    const double largest = std::max(-axis.low, axis.high);
    for (int i = 0; i <= count; ++i)
        axis.ticks.push_back({(first + i) * step, tickLabel((first + i) * step, step, largest)});
    return axis;
}

std::string compactCount(int count, int letters) {
    std::string whole = std::to_string(count);
    if (count < 1000 || whole.size() <= letters) return whole;
    const bool millions = count >= 999500;
    const double scaled = count / (millions ? 1e6 : 1e3);
    const bool roomForTenths = decimal(scaled, 1).size() < letters;
    return decimal(scaled, roomForTenths ? 1 : 0) + (millions ? "M" : "k");
}

}  // namespace cellproof
