#pragma once

#include <limits>
#include <span>
#include <vector>

#include "markers/linear_fit.hpp"

namespace cellproof {

inline constexpr double untested = std::numeric_limits<double>::quiet_NaN();

struct Effect {
    double size = 0;
    double t = untested;
    double p = untested;          // Two-sided.
    double adjustedP = untested;  // Benjamini–Hochberg, over the fits that were tested together.
    double error = untested;      // The moderated standard error of `size`.
};

/// t-tests whose variances are drawn towards their common value by empirical Bayes (Smyth 2004). Fewer than three fits
/// get ordinary t-tests. Effects stay untested without replicates, or if most fits have no variance at all.
std::vector<Effect> moderatedTest(std::span<const EffectFit> fits, const Design& design);

}  // namespace cellproof
