#pragma once

#include <span>
#include <vector>

namespace cellproof {

/// Samples are in a fixed order: the controls, then the treated. If paired, both halves have the same donors in turn.
struct Design {
    int controls = 0;
    int treated = 0;
    bool paired = false;
    std::vector<std::vector<double>> covariates;  // Each by sample. None follows from the pairs and the others.

    int samples() const { return controls + treated; }
    bool replicated() const { return controls >= 2 && treated >= 2 && freedom() > 0; }
    int freedom() const { return (paired ? controls - 1 : samples() - 2) - static_cast<int>(covariates.size()); }
};

/// Gives each of the samples' levels, such as a batch, a mean of its own. Returns false if the levels then account for
/// the treatment, whose effect cannot be fitted.
bool addCovariate(Design& design, std::span<const int> levelOf);

/// The least-squares fit of one gene or one proportion.
struct EffectFit {
    double effect = 0;              // Treated minus control.
    double variance = 0;            // Of the residuals. 0 without degrees of freedom.
    double unscaled = 0;            // The effect's variance is this times `variance`.
    std::vector<double> residuals;  // By sample, times the root of its weight.
};

/// Without `weights`, all samples count the same. Pairing gives each donor a level of its own.
EffectFit fitEffect(std::span<const double> values, const Design& design, std::span<const double> weights = {});

}  // namespace cellproof
