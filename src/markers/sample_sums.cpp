#include "markers/sample_sums.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cellproof {
namespace {

std::vector<double> sampleTotals(const SampleSums& sums) {
    std::vector<double> totals;
    for (const auto& sample : sums) totals.push_back(std::max(1.0, std::accumulate(sample.begin(), sample.end(), 0.0)));
    return totals;
}

double quantileOfSums(std::vector<double> values, double share) {
    std::ranges::sort(values);
    const double place = share * (values.size() - 1);
    return std::lerp(values[std::floor(place)], values[std::ceil(place)], place - std::floor(place));
}

/// Whether each value's rank, with ties averaged, is clear of this share at both ends.
std::vector<bool> survivesTrim(const std::vector<double>& values, double share) {
    std::vector<double> sorted = values;
    std::ranges::sort(sorted);
    const double cut = std::floor(values.size() * share);
    std::vector<bool> kept;
    for (const double value : values) {
        const auto ties = std::ranges::equal_range(sorted, value);
        const double rank = (ties.begin() - sorted.begin()) + (ties.size() + 1) / 2.0;
        kept.push_back(rank >= cut + 1 && rank <= values.size() - cut);
    }
    return kept;
}

double trimmedLogRatio(std::span<const double> sample, double total, std::span<const double> reference,
                       double referenceTotal) {
    std::vector<double> ratios, levels, variances;
    for (std::size_t gene = 0; gene < sample.size(); ++gene) {
        const double own = sample[gene], other = reference[gene];
        if (own <= 0 || other <= 0) continue;
        ratios.push_back(std::log2(own / other));
        levels.push_back(own * other);
        variances.push_back(std::max(1e-12, 1 / own - 1 / total + 1 / other - 1 / referenceTotal));
    }
    const std::vector<bool> usualRatio = survivesTrim(ratios, .3), usualLevel = survivesTrim(levels, .05);
    double sum = 0, weight = 0;
    for (std::size_t i = 0; i < ratios.size(); ++i) {
        if (!usualRatio[i] || !usualLevel[i]) continue;
        sum += ratios[i] / variances[i];
        weight += 1 / variances[i];
    }
    return weight > 0 ? sum / weight - std::log2(total / referenceTotal) : 0;
}

}  // namespace

SampleSums sumSamples(const CountMatrix& counts, std::span<const std::vector<int>> cellsOfSample, const Task& task) {
    SampleSums sums(cellsOfSample.size(), std::vector<double>(counts.genes()));
    task.forEach(sums.size(), [&](std::size_t sample, int) {
        for (const int cell : cellsOfSample[sample]) {
            counts.forEachEntry(cell, [&](int gene, float value) { sums[sample][gene] += value; });
        }
    });
    return sums;
}

std::vector<int> strongGenes(const SampleSums& sums, int smallerCondition) {
    const std::vector<double> totals = sampleTotals(sums);
    const double medianTotal = quantileOfSums(totals, .5);
    const double needed = std::min<double>(smallerCondition, 10 + .7 * (smallerCondition - 10));
    std::vector<int> genes;
    for (int gene = 0; gene < sums.front().size(); ++gene) {
        int samples = 0;
        double total = 0;
        for (std::size_t sample = 0; sample < sums.size(); ++sample) {
            samples += sums[sample][gene] * medianTotal >= 10 * totals[sample];
            total += sums[sample][gene];
        }
        if (samples >= needed && total >= 15) genes.push_back(gene);
    }
    return genes;
}

std::vector<double> effectiveSizes(const SampleSums& sums) {
    std::vector<double> sizes = sampleTotals(sums), quartiles, logFactors;
    for (std::size_t i = 0; i < sums.size(); ++i) quartiles.push_back(quantileOfSums(sums[i], .75) / sizes[i]);
    const auto meanOf = [](const std::vector<double>& values) {
        return std::accumulate(values.begin(), values.end(), 0.0) / values.size();
    };
    const auto oddness = [usual = meanOf(quartiles)](double quartile) { return std::abs(quartile - usual); };
    const auto reference = std::ranges::min_element(quartiles, {}, oddness) - quartiles.begin();
    for (std::size_t i = 0; i < sums.size(); ++i) {
        logFactors.push_back(trimmedLogRatio(sums[i], sizes[i], sums[reference], sizes[reference]));
    }
    const double centre = meanOf(logFactors);
    for (std::size_t i = 0; i < sums.size(); ++i) sizes[i] *= std::exp2(logFactors[i] - centre);
    return sizes;
}

}  // namespace cellproof
