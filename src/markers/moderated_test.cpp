#include "markers/moderated_test.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/lists.hpp"
#include "markers/special_functions.hpp"

namespace cellproof {
namespace {

constexpr double roundingVariance = 1e-20;

struct VariancePrior {
    double variance = 0;
    double freedom = 0;
};

double inverseTrigamma(double value) {
    double low = 1e-6, high = 1e9;
    for (int step = 0; step < 60; ++step) {
        const double middle = std::sqrt(low * high);
        (trigamma(middle) > value ? low : high) = middle;
    }
    return low;
}

/// Matches the mean and variance of the logged variances to those of a scaled F distribution.
VariancePrior fitVariancePrior(std::span<const double> variances, double freedom) {
    const auto logBias = [](double of) { return digamma(of / 2) - std::log(of / 2); };
    const double count = variances.size();
    double mean = 0, spread = 0;
    for (const double variance : variances) mean += std::log(variance) / count;
    for (const double variance : variances) spread += std::pow(std::log(variance) - mean, 2) / (count - 1);
    const double excess = spread - trigamma(freedom / 2);
    if (excess <= 0) return {std::accumulate(variances.begin(), variances.end(), 0.0) / count, 1e12};
    const double priorFreedom = 2 * inverseTrigamma(excess);
    return {std::exp(mean - logBias(freedom) + logBias(priorFreedom)), priorFreedom};
}

void adjustEffects(std::vector<Effect>& effects) {
    std::vector<int> order = allPlaces(effects.size());
    std::ranges::sort(order, {}, [&](int index) { return effects[index].p; });
    double least = 1;
    for (std::size_t rank = order.size(); rank > 0; --rank) {
        Effect& effect = effects[order[rank - 1]];
        effect.adjustedP = least = std::min(least, effect.p * order.size() / rank);
    }
}

}  // namespace

std::vector<Effect> moderatedTest(std::span<const EffectFit> fits, const Design& design) {
    std::vector<Effect> effects;
    std::vector<double> variances;
    for (const EffectFit& fit : fits) {
        effects.push_back({fit.effect});
        variances.push_back(fit.variance);
    }
    if (fits.empty() || !design.replicated()) return effects;
    std::ranges::sort(variances);
    const double median = variances[variances.size() / 2];
    if (median < roundingVariance) return effects;
    // A variance of zero has no logarithm.
    const double floor = 1e-5 * median;
    for (double& variance : variances) variance = std::max(variance, floor);

    const double own = design.freedom();
    const VariancePrior prior = fits.size() < 3 ? VariancePrior() : fitVariancePrior(variances, own);
    const double freedom = std::min(own + prior.freedom, own * fits.size());
    for (std::size_t i = 0; i < fits.size(); ++i) {
        const double variance =
            (prior.freedom * prior.variance + own * std::max(fits[i].variance, floor)) / (prior.freedom + own);
        effects[i].error = std::sqrt(variance * fits[i].unscaled);
        const double t = effects[i].t = fits[i].effect / effects[i].error;
        effects[i].p = twoSidedP(t, freedom);
    }
    adjustEffects(effects);
    return effects;
}

}  // namespace cellproof
