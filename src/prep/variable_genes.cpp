#include "prep/variable_genes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "prep/moments.hpp"
#include "prep/quantile.hpp"

namespace cellproof {
namespace {

constexpr int seuratBins = 20;
constexpr double normalMedianDeviation = 0.6744897501960817;

/// Where a score would be 0 / 0. Scanpy drops such genes, and so can be left with none; here they come last.
constexpr double lastResort = -std::numeric_limits<double>::infinity();

using Bin = std::vector<int>;

/// The positions of the values in each right-closed bin. The outer bins have no limit.
std::vector<Bin> cut(std::span<const double> values, std::span<const double> innerEdges) {
    std::vector<Bin> bins(innerEdges.size() + 1);
    for (int i = 0; i < std::ssize(values); ++i) {
        bins[std::ranges::lower_bound(innerEdges, values[i]) - innerEdges.begin()].push_back(i);
    }
    return bins;
}

std::vector<Bin> binsByPercentile(std::span<const GeneSpread> genes) {
    std::vector<double> means(genes.size());
    std::ranges::transform(genes, means.begin(), &GeneSpread::mean);
    std::vector<double> sorted = means;
    std::ranges::sort(sorted);
    std::vector<double> edges;
    for (int percent = 10; percent < 100; percent += 5) edges.push_back(percentile(sorted, percent));
    return cut(means, edges);
}

std::vector<Bin> binsOfEqualWidth(std::span<const GeneSpread> genes) {
    std::vector<double> levels(genes.size());
    std::ranges::transform(genes, levels.begin(), [](GeneSpread gene) { return std::log1p(gene.mean); });
    const auto [lowest, highest] = std::ranges::minmax(levels);
    std::vector<double> edges;
    for (int bin = 1; bin < seuratBins; ++bin) edges.push_back(lowest + (highest - lowest) / seuratBins * bin);
    return cut(levels, edges);
}

double dispersion(GeneSpread gene) {
    return gene.variance / gene.mean;
}

}  // namespace

std::vector<GeneScore> zhengScores(std::span<const GeneSpread> genes) {
    std::vector<GeneScore> scores;
    if (genes.empty()) return scores;
    for (const Bin& bin : binsByPercentile(genes)) {
        std::vector<double> distances(bin.size());
        std::ranges::transform(bin, distances.begin(), [&](int gene) { return dispersion(genes[gene]); });
        const double middle = median(distances);
        for (double& distance : distances) distance = std::abs(distance - middle);
        const double deviation = median(distances) / normalMedianDeviation;
        for (int i = 0; i < std::ssize(bin); ++i) {
            if (distances[i] > 0 || deviation > 0) {
                scores.push_back({bin[i], distances[i] / deviation});  // Infinite over a zero deviation, as in Scanpy.
            } else if (genes[bin[i]].variance > 0) {
                scores.push_back({bin[i], lastResort});
            }
        }
    }
    return scores;
}

std::vector<GeneScore> seuratScores(std::span<const GeneSpread> genes) {
    std::vector<GeneScore> scores;
    if (genes.empty()) return scores;
    const auto logDispersion = [&](int gene) { return std::log(dispersion(genes[gene])); };
    for (Bin& bin : binsOfEqualWidth(genes)) {
        std::erase_if(bin, [&](int gene) { return genes[gene].variance == 0; });
        const int size = static_cast<int>(bin.size());
        Moments moments;
        for (const int gene : bin) moments.add(logDispersion(gene));
        const double deviation = std::sqrt(moments.sampleVariance(size));
        const double withoutDeviation = size == 1 ? 1 : lastResort;
        for (const int gene : bin) {
            const double excess = logDispersion(gene) - moments.mean(size);
            scores.push_back({gene, deviation > 0 ? excess / deviation : withoutDeviation});
        }
    }
    return scores;
}

std::vector<int> bestGenes(std::span<const GeneScore> scores, int count) {
    std::vector<int> best;
    if (scores.empty()) return best;
    std::vector<double> sorted(scores.size());
    std::ranges::transform(scores, sorted.begin(), &GeneScore::score);
    std::ranges::sort(sorted);
    const double cutOff = sorted[sorted.size() - std::min<std::size_t>(count, sorted.size())];
    for (const auto& [gene, score] : scores) {
        if (score >= cutOff) best.push_back(gene);
    }
    std::ranges::sort(best);
    return best;
}

}  // namespace cellproof
