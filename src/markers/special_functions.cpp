#include "markers/special_functions.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace cellproof {
namespace {

constexpr double asymptoticFrom = 20;

/// The regularised incomplete beta function by its continued fraction, which converges fast for x below the mean.
double lowerBeta(double a, double b, double x) {
    double fraction = 1, numerators = 1, denominators = 0;
    for (int step = 1; step < 10000; ++step) {
        const double m = std::floor(step / 2.0);
        const double term = x * (step % 2 == 0 ? m * (b - m) : -(a + m) * (a + b + m)) / ((a + step - 1) * (a + step));
        numerators = 1 + term / numerators;
        denominators = 1 / (1 + term * denominators);
        fraction *= numerators * denominators;
        if (std::abs(numerators * denominators - 1) < 1e-14) break;
    }
    const double logBeta = std::lgamma(a) + std::lgamma(b) - std::lgamma(a + b);
    return std::exp(a * std::log(x) + b * std::log1p(-x) - logBeta) / (a * fraction);
}

}  // namespace

double digamma(double x) {
    if (x < asymptoticFrom) return digamma(x + 1) - 1 / x;
    const double s = 1 / (x * x);
    return std::log(x) - .5 / x - s * (1.0 / 12 - s * (1.0 / 120 - s / 252));
}

double trigamma(double x) {
    if (x < asymptoticFrom) return trigamma(x + 1) + 1 / (x * x);
    const double s = 1 / (x * x);
    return 1 / x + s / 2 + s / x * (1.0 / 6 - s * (1.0 / 30 - s / 42));
}

double twoSidedP(double t, double freedom) {
    const double half = freedom / 2, whole = freedom + t * t;
    return freedom / whole < (half + 1) / (half + 2.5) ? lowerBeta(half, .5, freedom / whole)
                                                       : 1 - lowerBeta(.5, half, t * t / whole);
}

double normalScore(double p) {
    // Newton's method on the log of the tail, which is concave, from a start that is always too high.
    const double logP = std::log(std::clamp(p, 1e-300, 1.0));
    double x = std::sqrt(-logP);
    for (int step = 0; step < 5; ++step) {
        const double tail = std::erfc(x);
        x += (std::log(tail) - logP) * tail / (2 * std::numbers::inv_sqrtpi * std::exp(-x * x));
    }
    return std::numbers::sqrt2 * x;
}

}  // namespace cellproof
