#include "markers/treatment.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "markers/smooth_trend.hpp"

namespace cellproof {
namespace {

constexpr std::size_t fewestStrongGenes = 10;

double averageOver(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / values.size();
}

/// The effect that the unchanged genes have in common, by Tukey's biweight from a start at zero. TMM trims both tails
/// alike, so changes that mostly go one way leave a shift, which a precise test would report in every strong gene.
double commonShift(std::span<const Effect> effects) {
    constexpr int rounds = 20;
    constexpr double changedBeyond = 3;  // Standard errors.
    double shift = 0;
    for (int round = 0; round < rounds; ++round) {
        double sum = 0, total = 0;
        for (const Effect& effect : effects) {
            const double nearness = 1 - std::pow((effect.size - shift) / (changedBeyond * effect.error), 2);
            if (std::isnan(nearness) || nearness <= 0) continue;
            const double weight = std::pow(nearness / effect.error, 2);
            sum += weight * effect.size;
            total += weight;
        }
        if (total > 0) shift = sum / total;
    }
    return shift;
}

}  // namespace

std::vector<GeneEffect> compareExpression(SampleSums sums, const Design& design) {
    const std::vector<int> genes = strongGenes(sums, std::min(design.controls, design.treated));
    if (genes.size() < fewestStrongGenes) return {};
    for (std::vector<double>& sample : sums) {
        for (std::size_t i = 0; i < genes.size(); ++i) sample[i] = sample[genes[i]];
        sample.resize(genes.size());
    }
    std::vector<double> logMillions = effectiveSizes(sums);
    for (double& size : logMillions) size = std::log2((size + 1) / 1e6);
    const auto levelsOf = [&](std::size_t gene) {
        std::vector<double> levels(sums.size());
        for (std::size_t i = 0; i < sums.size(); ++i) levels[i] = std::log2(sums[i][gene] + .5) - logMillions[i];
        return levels;
    };

    std::vector<GeneEffect> results;
    std::vector<EffectFit> fits;
    std::vector<double> logCounts, rootDeviations;
    for (std::size_t gene = 0; gene < genes.size(); ++gene) {
        const std::vector<double> levels = levelsOf(gene);
        results.push_back({genes[gene], averageOver(levels)});
        fits.push_back(fitEffect(levels, design));
        logCounts.push_back(results.back().level + averageOver(logMillions));
        rootDeviations.push_back(std::pow(fits.back().variance, .25));
    }
    if (design.replicated()) {
        const SmoothTrend trend(logCounts, rootDeviations);
        std::vector<double> weights(sums.size());
        for (std::size_t gene = 0; gene < genes.size(); ++gene) {
            const std::vector<double> levels = levelsOf(gene);
            for (std::size_t i = 0; i < weights.size(); ++i) {
                const double fitted = levels[i] - fits[gene].residuals[i];
                weights[i] = std::pow(std::max(.03, trend.at(fitted + logMillions[i])), -4);
            }
            fits[gene] = fitEffect(levels, design, weights);
        }
    }
    const double shift = commonShift(moderatedTest(fits, design));
    for (EffectFit& fit : fits) fit.effect -= shift;
    const std::vector<Effect> effects = moderatedTest(fits, design);
    for (std::size_t gene = 0; gene < genes.size(); ++gene) {
        results[gene].effect = effects[gene];
        if (std::isnan(effects[gene].p)) continue;
        const double length = std::sqrt(std::max(fits[gene].variance, 1e-8) * design.freedom());
        results[gene].residuals.reserve(sums.size());
        for (const double residual : fits[gene].residuals)
            results[gene].residuals.push_back(static_cast<float>(residual / length));
    }
    return results;
}

std::vector<Effect> compareProportions(const SampleSums& cells, const Design& design) {
    const std::size_t types = cells.front().size();
    if (types < 2) return std::vector<Effect>(types);
    std::vector<EffectFit> fits;
    for (std::size_t type = 0; type < types; ++type) {
        std::vector<double> logits;
        for (const std::vector<double>& sample : cells) {
            const double own = sample[type] + .5, all = std::accumulate(sample.begin(), sample.end(), .5 * types);
            logits.push_back(std::log2(own / (all - own)));
        }
        fits.push_back(fitEffect(logits, design));
    }
    return moderatedTest(fits, design);
}

}  // namespace cellproof
