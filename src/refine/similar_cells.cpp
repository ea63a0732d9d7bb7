#include "refine/similar_cells.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "embed/neighbours.hpp"
#include "matrix/gene_selection.hpp"
#include "prep/pca.hpp"
#include "refine/directions.hpp"

namespace cellproof {
namespace {

constexpr int cellsComparedTogether = 16;

/// Components of the logged values, applied to values that are not logged. The mean of a logarithm falls with depth,
/// which would make shallow cells a type of their own. The logarithm's tangent at each gene's mean has no such bias.
class TangentSpace {
public:
    TangentSpace(const CountMatrix& reference, const Features& features, Points loadings, std::span<const char> ignored)
        : loadings_(std::move(loadings)),
          ignored_(ignored),
          slotOf_(reference.genes(), -1),
          origin_(loadings_.stride()) {
        for (int slot = 0; slot < features.count(); ++slot) slotOf_[features.genes[slot]] = slot;
        std::vector<double> means(features.count());
        for (int cell = 0; cell < reference.cells(); ++cell) {
            const double factor = features.cellFactor[cell] / reference.cells();
            reference.forEachEntry(cell, [&](int gene, float count) {
                depth_ += count * factor;
                if (slotOf_[gene] >= 0) means[slotOf_[gene]] += count * factor;
            });
        }
        for (int slot = 0; slot < features.count(); ++slot) {
            for (int axis = 0; axis < loadings_.dimensions(); ++axis) {
                loadings_.row(slot)[axis] /= static_cast<float>(1 + means[slot]);
                origin_[axis] += static_cast<float>(means[slot]) * loadings_.row(slot)[axis];
            }
        }
    }

    /// Each cell's direction from the mean cell, at unit length.
    Points directions(const CountMatrix& counts, std::span<const int> cells, const Task& task) const {
        Points points(static_cast<int>(cells.size()), loadings_.dimensions());
        task.forEachBlock(points.count(), cellsComparedTogether, [&](int begin, int end, int) {
            for (int row = begin; row < end; ++row) place(counts, cells[row], points.row(row));
        });
        scaleToUnitLength(points);
        return points;
    }

private:
    void place(const CountMatrix& counts, int cell, float* point) const {
        const int stride = loadings_.stride();
        double total = 0;
        counts.forEachEntry(cell, [&](int gene, float count) {
            if (ignored_[gene] == 0) total += count;
            if (slotOf_[gene] < 0) return;
            for (int i = 0; i < stride; i += simdWidth)
                store4(point + i, load4(point + i) + count * load4(loadings_.row(slotOf_[gene]) + i));
        });
        for (int i = 0; i < stride; ++i) point[i] -= static_cast<float>(total / depth_) * origin_[i];
    }

    Points loadings_;
    std::span<const char> ignored_;
    std::vector<int> slotOf_;
    std::vector<float> origin_;
    double depth_ = 0;  // To which cells are normalised.
};

}  // namespace

std::vector<std::vector<int>> similarCells(const CountMatrix& counts, std::span<const int> cells,
                                           std::span<const int> reference, std::span<const int> ignoredGenes,
                                           const SimilarCellOptions& options, const Task& task) {
    std::vector<char> ignored(counts.genes());
    for (const int gene : ignoredGenes) ignored[gene] = 1;
    const CountMatrix learning =
        withoutGenes(counts.selectCells(reference).inReadingOrder(task.quiet()), ignoredGenes, task.quiet());
    const Features features =
        selectFeatures(learning, {.recipe = Recipe::variance, .genes = options.genes}, task.part(0, 0.2));
    if (features.count() == 0) return {};
    Points loadings = pca(learning, features, {options.components}, task.part(0.2, 0.6)).loadings;
    if (loadings.dimensions() == 0) return {};
    const TangentSpace space(learning, features, std::move(loadings), ignored);
    const Points known = space.directions(counts, reference, task.part(0.6, 0.7));
    const Points asked = space.directions(counts, cells, task.part(0.7, 0.8));

    std::vector<std::vector<int>> similar(cells.size());
    task.part(0.8, 1).forEachBlock(asked.count(), cellsComparedTogether, [&](int begin, int end, int) {
        std::vector<Neighbour> nearest;
        for (int row = begin; row < end; ++row) {
            nearest.assign(options.k, {INFINITY, 0});
            for (int other = 0; other < known.count(); ++other) {
                const Neighbour next{squaredDistance(asked.row(row), known.row(other), known.stride()), other};
                if (next.squaredDistance >= nearest.back().squaredDistance || reference[other] == cells[row]) continue;
                nearest.pop_back();
                nearest.insert(std::ranges::upper_bound(nearest, next), next);
            }
            for (const Neighbour& neighbour : nearest) similar[row].push_back(reference[neighbour.point]);
        }
    });
    return similar;
}

}  // namespace cellproof
