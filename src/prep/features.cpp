#include "prep/features.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <span>
#include <string>
#include <utility>

#include "base/error.hpp"
#include "base/select.hpp"
#include "prep/logged_counts.hpp"
#include "prep/moments.hpp"
#include "prep/ordered_sum.hpp"
#include "prep/quantile.hpp"
#include "prep/variable_genes.hpp"

namespace cellproof {
namespace {

constexpr int cellsPerItem = 256;

/// Brings each cell's total over the genes to the median of the positive totals, as they are with the present factors.
void normaliseToMedian(Features& features, const CountMatrix& counts, const Task& task) {
    std::vector<float> weights(counts.genes());
    for (const int gene : features.genes) weights[gene] = 1;
    std::vector<double> totals(counts.cells());
    task.forEachBlock(counts.cells(), cellsPerItem, [&](int begin, int end, int) {
        for (int cell = begin; cell < end; ++cell) {
            double total = 0;
            counts.forEachEntry(cell, [&](int gene, float count) { total += weights[gene] * count; });
            totals[cell] = total;
        }
    });
    std::vector<double> positive(totals.size());
    std::ranges::transform(totals, features.cellFactor, positive.begin(), std::multiplies());
    std::erase(positive, 0);
    const double target = median(std::move(positive));
    std::ranges::transform(totals, features.cellFactor.begin(),
                           [&](double total) { return total > 0 ? target / total : 0; });
}

std::vector<GeneSpread> spreadsOf(const CountMatrix& counts, const Features& candidates, const Task& task) {
    const int cells = counts.cells();
    const auto moments = orderedSum<Moments>(cells, cellsPerItem, counts.genes(), task, [&](int cell, Moments* sums) {
        const double factor = candidates.cellFactor[cell];
        counts.forEachEntry(cell, [&](int gene, float count) { sums[gene].add(count * factor); });
    });
    std::vector<GeneSpread> spreads(candidates.count());
    std::ranges::transform(candidates.genes, spreads.begin(), [&](int gene) {
        return GeneSpread{moments[gene].mean(cells), moments[gene].sampleVariance(cells)};
    });
    return spreads;
}

std::vector<Moments> loggedMoments(const CountMatrix& counts, const Features& features, const Task& task) {
    const LoggedCounts logged(counts, features);
    return orderedSum<Moments>(logged.blocks(), 1, features.count(), task, [&](int block, Moments* sums) {
        for (const auto [gene, value] : logged.block(block).entries) sums[gene].add(value);
    });
}

std::vector<GeneScore> scoresOfGenes(const CountMatrix& counts, const Features& candidates, Recipe recipe,
                                     const Task& task) {
    if (recipe == Recipe::zheng) return zhengScores(spreadsOf(counts, candidates, task));
    if (recipe != Recipe::variance) return seuratScores(spreadsOf(counts, candidates, task));
    std::vector<GeneScore> scores;
    const std::vector<Moments> moments = loggedMoments(counts, candidates, task);
    for (int gene = 0; gene < candidates.count(); ++gene) {
        if (const double variance = moments[gene].sampleVariance(counts.cells()); variance > 0) {
            scores.push_back({gene, variance});
        }
    }
    return scores;
}

/// Here and in `standardise`, `counts` are those of the sketch.
void keepVariableGenes(Features& features, const CountMatrix& counts, const FeatureOptions& options, const Task& task) {
    std::vector<int> best =
        bestGenes(scoresOfGenes(counts, featuresAmong(features, options.sketch), options.recipe, task), options.genes);
    for (int& gene : best) gene = features.genes[gene];
    std::erase_if(features.genes, [&](int gene) {
        return !std::ranges::binary_search(best, gene) && !std::ranges::binary_search(options.added, gene);
    });
}

void standardise(Features& features, const CountMatrix& counts, const FeatureOptions& options, const Task& task) {
    const double unit = options.recipe == Recipe::cpm ? std::numbers::ln2 : 1;
    std::vector<double> variances;
    for (const Moments& gene : loggedMoments(counts, featuresAmong(features, options.sketch), task)) {
        const double variance = gene.sampleVariance(counts.cells());
        const double scale = options.recipe == Recipe::zheng && variance > 0 ? std::sqrt(variance) : unit;
        features.centre.push_back(gene.mean(counts.cells()));
        features.scale.push_back(scale);
        variances.push_back(variance / (scale * scale));
    }
    const double usual = median(variances);
    for (int place = 0; place < features.count(); ++place) {
        double& variance = variances[place];
        if (variance > 0 && variance < usual && std::ranges::binary_search(options.added, features.genes[place]))
            features.scale[place] *= std::sqrt(std::exchange(variance, usual) / usual);
        features.totalVariance += variance;
    }
}

/// Every gene that is detected often enough, normalised. `choose` then replaces the genes.
Features applyRecipe(const CountMatrix& counts, const FeatureOptions& options, const Task& task,
                     const std::function<void(Features&, const CountMatrix& sketch, const Task&)>& choose) {
    const std::vector<int> detectedIn = cellsDetecting(counts, task.part(0, 0.15));
    Features features{.cellFactor = std::vector<double>(counts.cells(), 1)};
    for (int gene = 0; gene < counts.genes(); ++gene) {
        if (detectedIn[gene] >= std::max(options.minCells, 1) && !std::ranges::binary_search(options.ignored, gene))
            features.genes.push_back(gene);
    }
    if (options.recipe == Recipe::cpm) {
        features.cellFactor = perMillionFactors(counts, options.normalise, task.part(0.15, 0.3));
    } else if (options.normalise) {
        normaliseToMedian(features, counts, task.part(0.15, 0.3));
    }
    const CountMatrix sketch =
        options.sketch.empty() ? counts : counts.selectCells(options.sketch).inReadingOrder(task.quiet());
    choose(features, sketch, task.part(0.3, 0.55));
    if (options.recipe == Recipe::zheng && options.normalise) normaliseToMedian(features, counts, task.part(0.55, 0.7));
    standardise(features, sketch, options, task.part(0.7, 1));
    for (const int gene : features.genes) features.nonzeros += detectedIn[gene];
    return features;
}

}  // namespace

std::vector<int> cellsDetecting(const CountMatrix& counts, const Task& task) {
    return orderedSum<int>(counts.cells(), cellsPerItem, counts.genes(), task, [&](int cell, int* cells) {
        counts.forEachEntry(cell, [&](int gene, float) { ++cells[gene]; });
    });
}

Features selectFeatures(const CountMatrix& counts, const FeatureOptions& options, const Task& task) {
    if (options.genes < 1) {
        throw InputError("The number of variable genes must be at least 1, not " + std::to_string(options.genes) + ".");
    }
    return applyRecipe(counts, options, task, [&](Features& features, const CountMatrix& sketch, const Task& part) {
        keepVariableGenes(features, sketch, options, part);
    });
}

Features featuresOf(const CountMatrix& counts, std::vector<int> genes, const FeatureOptions& options,
                    const Task& task) {
    return applyRecipe(counts, options, task,
                       [&](Features& features, const CountMatrix&, const Task&) { features.genes = std::move(genes); });
}

Features featuresAmong(Features features, std::span<const int> cells) {
    if (cells.empty()) return features;
    features.nonzeros = features.nonzeros * std::ssize(cells) / std::ssize(features.cellFactor);
    features.cellFactor = selectFrom(features.cellFactor, cells);
    return features;
}

std::vector<double> perMillionFactors(const CountMatrix& counts, bool normalise, const Task& task) {
    std::vector<double> factors(counts.cells(), 1);
    if (!normalise) return factors;
    task.forEachBlock(counts.cells(), cellsPerItem, [&](int begin, int end, int) {
        for (int cell = begin; cell < end; ++cell) {
            double total = 0;
            counts.forEachEntry(cell, [&](int, float count) { total += count; });
            factors[cell] = total > 0 ? 1e6 / total : 0;
        }
    });
    return factors;
}

std::vector<int> positionsOfChosen(const CountMatrix& counts, const Features& features) {
    std::vector<int> positionOf(counts.genes());
    for (int gene = 0; gene < counts.genes(); ++gene) positionOf[gene] = features.count() + gene % sparePlaces;
    for (int position = 0; position < features.count(); ++position) positionOf[features.genes[position]] = position;
    return positionOf;
}

}  // namespace cellproof
