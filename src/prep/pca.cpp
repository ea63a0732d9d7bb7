#include "prep/pca.hpp"

#include <algorithm>
#include <span>
#include <string>

#include "base/error.hpp"
#include "base/simd.hpp"
#include "prep/gram.hpp"
#include "prep/lanczos.hpp"
#include "prep/logged_counts.hpp"
#include "prep/weighted_rows.hpp"

namespace cellproof {
namespace {

/// What either form of the Gram matrix may hold.
constexpr double memoryBudget = 400e6;

/// Picks the form that takes fewer operations, by the shape of the data alone.
SymmetricProduct cheaperGram(const LoggedCounts& logged, const Features& features, int components, const Task& task) {
    const auto nonzeros = static_cast<double>(features.nonzeros);
    const double triangle = 0.5 * logged.genes() * logged.genes();
    const double steps = typicalLanczosSteps(components);
    const double explicitCost = 0.5 * nonzeros * nonzeros / logged.cells() + steps * triangle;
    const double implicitCost = steps * 2 * nonzeros;
    if (explicitCost < implicitCost && triangle * sizeof(double) < memoryBudget) return explicitGram(logged, task);
    const double cachedShare = std::min(1.0, memoryBudget / (nonzeros * sizeof(Entry)));
    return implicitGram(logged, static_cast<int>(cachedShare * logged.blocks()), task);
}

/// The covariance matrix is S⁻¹ (XᵀX − n c cᵀ) S⁻¹ / (n − 1), for centres c and scales S.
std::vector<double> multiplyByCovariance(const SymmetricProduct& gram, const Features& features, int cells,
                                         std::span<const double> vector) {
    std::vector<double> scaled(vector.size());
    double meanScore = 0;
    for (int gene = 0; gene < features.count(); ++gene) {
        scaled[gene] = vector[gene] / features.scale[gene];
        meanScore += features.centre[gene] * scaled[gene];
    }
    std::vector<double> product = gram(scaled);
    for (int gene = 0; gene < features.count(); ++gene) {
        product[gene] -= cells * meanScore * features.centre[gene];
        product[gene] /= features.scale[gene] * (cells - 1);
    }
    return product;
}

/// Centring subtracts large numbers, so the rounding error follows the mean square and not the variance.
double roundingNoise(const Features& features) {
    double meanSquare = features.totalVariance;
    for (int gene = 0; gene < features.count(); ++gene) {
        const double mean = features.centre[gene] / features.scale[gene];
        meanSquare += mean * mean;
    }
    return 1e-12 * meanSquare;
}

std::vector<Eigenpair> principalAxes(const LoggedCounts& logged, const Features& features, int components,
                                     const Task& task) {
    if (features.totalVariance == 0) return {};
    const int wanted = std::min({components, logged.genes(), logged.cells() - 1});
    const SymmetricProduct gram = cheaperGram(logged, features, wanted, task.part(0, 0.6));
    return largestEigenpairs(
        [&](std::span<const double> vector) { return multiplyByCovariance(gram, features, logged.cells(), vector); },
        {.size = logged.genes(), .wanted = wanted, .noise = roundingNoise(features)}, task.part(0.6, 1));
}

/// What a logged count of each gene adds to the scores.
Points weightsOfGenes(const Features& features, int components, const auto& loadingOf) {
    Points weights(features.count(), components);
    for (int gene = 0; gene < features.count(); ++gene) {
        for (int axis = 0; axis < components; ++axis)
            weights.row(gene)[axis] = static_cast<float>(loadingOf(gene, axis) / features.scale[gene]);
    }
    return weights;
}

Points weightsOfLoadings(const Features& features, const Points& loadings) {
    return weightsOfGenes(features, loadings.dimensions(),
                          [&](int gene, int axis) { return loadings.row(gene)[axis]; });
}

std::vector<float> scoresOfEmptyCell(const Points& weights, const Features& features) {
    std::vector<float> scores;
    for (int axis = 0; axis < weights.dimensions(); ++axis) {
        double meanScore = 0;
        for (int gene = 0; gene < features.count(); ++gene)
            meanScore += features.centre[gene] * weights.row(gene)[axis];
        scores.push_back(static_cast<float>(-meanScore));
    }
    return scores;
}

Points projectCells(const CountMatrix& counts, const Features& features, const Points& weights, const Task& task) {
    const LoggedCounts logged(counts, features);
    const std::vector<float> ofEmptyCell = scoresOfEmptyCell(weights, features);
    Points scores(logged.cells(), weights.dimensions());
    task.forEach(logged.blocks(), [&](int index, int) {
        const LoggedBlock block = logged.block(index);
        for (int cell = 0; cell < block.cells(); ++cell) {
            float* own = scores.row(index * LoggedCounts::cellsPerBlock + cell);
            std::ranges::copy(ofEmptyCell, own);
            addWeightedRows(block.row(cell), weights, own);
        }
    });
    return scores;
}

}  // namespace

PcaResult pca(const CountMatrix& counts, const Features& features, const PcaOptions& options, const Task& task) {
    if (options.components < 1) {
        throw InputError("The number of principal components must be at least 1, not " +
                         std::to_string(options.components) + ".");
    }
    const bool fromAll = options.learning.empty();
    const CountMatrix some = counts.selectCells(options.learning).inReadingOrder(task.quiet());
    const Features learnt = featuresAmong(features, options.learning);
    const std::vector<Eigenpair> axes =
        principalAxes(LoggedCounts(fromAll ? counts : some, learnt), learnt, options.components, task.part(0, 0.8));
    const int components = static_cast<int>(axes.size());

    PcaResult result{.loadings = Points(features.count(), components)};
    for (int axis = 0; axis < components; ++axis) {
        result.variance.push_back(axes[axis].value);
        result.varianceRatio.push_back(axes[axis].value / learnt.totalVariance);
        for (int gene = 0; gene < features.count(); ++gene) {
            result.loadings.row(gene)[axis] = static_cast<float>(axes[axis].vector[gene]);
        }
    }
    const Points weights =
        fromAll ? weightsOfGenes(features, components, [&](int gene, int axis) { return axes[axis].vector[gene]; })
                : weightsOfLoadings(features, result.loadings);
    result.scores = projectCells(counts, features, weights, task.part(0.8, 1));
    return result;
}

Points scoresFromLoadings(const CountMatrix& counts, const Features& features, const Points& loadings,
                          const Task& task) {
    return projectCells(counts, features, weightsOfLoadings(features, loadings), task);
}

}  // namespace cellproof
