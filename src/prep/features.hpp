#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/task.hpp"
#include "matrix/count_matrix.hpp"

namespace cellproof {

enum class Recipe {
    zheng,     // Scanpy's `recipe_zheng17`: normalises again on the chosen genes, and scales each to unit variance.
    standard,  // Scanpy's tutorial: normalises on all genes, and does not scale.
    variance,  // The same, but takes the genes whose logged values vary most.
    cpm,       // log2(counts per million + 1): `scale` is ln 2 for every gene.
};

struct FeatureOptions {
    Recipe recipe = Recipe::standard;
    int genes = 2000;          // Genes that tie with the last are kept too, as in Scanpy.
    int minCells = 3;          // A gene detected in fewer cells is ignored, in the cells' totals too.
    bool normalise = true;     // False for values that are normalised already.
    std::vector<int> ignored;  // Ascending. Never chosen, and no part of the totals unless the recipe is cpm.
    /// Ascending. Chosen beside the variable ones, unless they are ignored. Those that vary less than the median chosen
    /// gene are scaled up until they vary as much: a rare type's genes would otherwise reach no component.
    std::vector<int> added;
    std::span<const int> sketch;  // The cells on which genes are ranked, centred and scaled. Empty for all.
};

/// The chosen genes, and a view of their unchanged counts: PCA sees (ln(1 + count × cellFactor) − centre) / scale.
struct Features {
    std::vector<int> genes;          // Ascending.
    std::vector<double> cellFactor;  // 0 for a cell with nothing to normalise.
    std::vector<double> centre;
    std::vector<double> scale;
    double totalVariance = 0;   // Of the values that PCA sees.
    std::int64_t nonzeros = 0;  // Among the counts of the chosen genes.

    int count() const { return static_cast<int>(genes.size()); }

    bool operator==(const Features&) const = default;
};

/// Gives fewer genes if fewer qualify, possibly none. Counts are not negative.
Features selectFeatures(const CountMatrix& counts, const FeatureOptions& options, const Task& task);

/// The recipe on `genes`, which were chosen elsewhere and are ascending.
Features featuresOf(const CountMatrix& counts, std::vector<int> genes, const FeatureOptions& options, const Task& task);

/// The same view of only these cells, which are all if the list is empty.
Features featuresAmong(Features features, std::span<const int> cells);

/// Genes that were not chosen are added to this many places past the chosen, because a branch could not be predicted.
/// With only one, each sum would wait for the last.
inline constexpr int sparePlaces = 16;

/// Each gene's place among the chosen, or one of those.
std::vector<int> positionsOfChosen(const CountMatrix& counts, const Features& features);

/// What brings each cell's total to a million; 0 for an empty cell. All 1 unless `normalise`.
std::vector<double> perMillionFactors(const CountMatrix& counts, bool normalise, const Task& task);

/// For each gene, how many cells have it.
std::vector<int> cellsDetecting(const CountMatrix& counts, const Task& task);

}  // namespace cellproof
