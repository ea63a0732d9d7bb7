#include "markers/gene_set_score.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "markers/expression.hpp"

namespace cellproof {

std::vector<double> meanExpression(const CountMatrix& counts, std::span<const double> totals, const Task& task) {
    constexpr int parts = 16;  // Fixed, so that the sums do not depend on the number of threads.
    const int partSize = counts.cells() / parts + 1;
    std::vector<std::vector<double>> partSums(parts, std::vector<double>(counts.genes()));
    task.forEachBlock(counts.cells(), partSize, [&](int begin, int end, int) {
        std::vector<double>& sums = partSums[begin / partSize];
        for (int cell = begin; cell < end; ++cell) {
            // Nearly all counts are small whole numbers, so this saves most of the logarithms.
            std::array<double, 8> ofSmall{};
            for (int count = 1; count < ofSmall.size(); ++count) ofSmall[count] = expressionOf(count / totals[cell]);
            counts.forEachEntry(cell, [&](int gene, float count) {
                const bool small = count < ofSmall.size() && count == std::floor(count);
                sums[gene] += small ? ofSmall[static_cast<int>(count)] : expressionOf(count / totals[cell]);
            });
        }
    });
    std::vector<double> means(counts.genes());
    for (int gene = 0; gene < counts.genes(); ++gene) {
        for (const std::vector<double>& sums : partSums) means[gene] += sums[gene];
        means[gene] /= counts.cells();
    }
    return means;
}

std::vector<int> expressionBins(std::span<const double> means, const ControlOptions& options) {
    std::vector<double> sorted(means.begin(), means.end());
    std::ranges::sort(sorted);
    const int binSize = std::max(1, static_cast<int>(std::nearbyint(means.size() / (options.bins - 1.))));
    std::vector<int> binOf;
    for (const double mean : means) {
        const int rank = static_cast<int>(std::ranges::lower_bound(sorted, mean) - sorted.begin()) + 1;
        binOf.push_back(rank / binSize);
    }
    return binOf;
}

std::vector<int> controlGenes(std::span<const int> binOf, std::span<const int> set, const ControlOptions& options) {
    std::map<int, std::vector<int>> genesOfBin;
    std::vector<bool> inSet(binOf.size());
    for (const int gene : set) {
        genesOfBin.try_emplace(binOf[gene]);
        inSet[gene] = true;
    }
    for (int gene = 0; gene < std::ssize(binOf); ++gene) {
        if (const auto bin = genesOfBin.find(binOf[gene]); bin != genesOfBin.end()) bin->second.push_back(gene);
    }
    std::vector<int> controls;
    for (const auto& [bin, genes] : genesOfBin) {
        Random random(options.seed.stream(bin));
        for (const int drawn : random.sample(static_cast<int>(genes.size()), options.perBin)) {
            if (!inSet[genes[drawn]]) controls.push_back(genes[drawn]);
        }
    }
    std::ranges::sort(controls);
    return controls;
}

std::vector<float> geneSetScore(const CountMatrix& counts, std::span<const double> totals, std::span<const int> set,
                                std::span<const int> controls) {
    std::vector<double> weights(counts.genes());
    for (const int gene : set) weights[gene] = 1. / set.size();
    for (const int gene : controls) weights[gene] = -1. / controls.size();
    std::vector<float> scores(counts.cells());
    for (int cell = 0; cell < counts.cells(); ++cell) {
        double score = 0;
        counts.forEachEntry(cell, [&](int gene, float count) {
            if (weights[gene] != 0) score += weights[gene] * expressionOf(count / totals[cell]);
        });
        scores[cell] = static_cast<float>(score);
    }
    return scores;
}

}  // namespace cellproof
