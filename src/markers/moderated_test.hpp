#pragma once

#include <limits>
#include <span>
#include <vector>

namespace cellproof {

/// Samples are in a fixed order: the controls, then the treated. If paired, both halves have the same donors in turn.
struct Design {
    int controls = 0;
    int treated = 0;
    bool paired = false;

    int samples() const { return controls + treated; }
    bool replicated() const { return controls >= 2 && treated >= 2; }
    int freedom() const { return paired ? controls - 1 : samples() - 2; }
};

/// The least-squares fit of one gene or one proportion.
struct EffectFit {
    double effect = 0;    // Treated minus control.
    double variance = 0;  // Of the residuals. 0 without degrees of freedom.
    double unscaled = 0;  // The effect's variance is this times `variance`.
};

/// Without `weights`, all samples count the same. Pairing gives each donor a level of its own.
EffectFit fitEffect(std::span<const double> values, const Design& design, std::span<const double> weights = {});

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
