#include "refine/gene_support.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace cellproof {
namespace {

/// The largest correlation that a normal variable can have with a split that puts `share` of the cells on one side.
double bestSplitCorrelation(double share) {
    constexpr int halvings = 40;
    double low = -8, high = 8;
    for (int step = 0; step < halvings; ++step) {
        const double middle = (low + high) / 2;
        (std::erfc(middle / std::numbers::sqrt2) / 2 > share ? low : high) = middle;
    }
    return std::exp(-low * low / 2) / std::sqrt(2 * std::numbers::pi * share * (1 - share));
}

}  // namespace

GeneSums::GeneSums(const CountMatrix& chosen, std::span<const double> cellFactor, std::span<const int> cells)
    : genes_(chosen.genes()) {
    for (const int cell : cells) {
        const double factor = cellFactor[cell];
        if (factor == 0) continue;
        const double depth = 1 / factor;
        ++cells_;
        depth_ += depth;
        squaredDepth_ += depth * depth;
        chosen.forEachEntry(cell, [&, sums = genes_.data()](int gene, double count) {
            OfGene& sum = sums[gene];
            sum.count += count;
            sum.square += count * count;
            sum.countTimesDepth += count * depth;
            sum.squareOverDepth += count * count * factor;
        });
    }
}

void GeneSums::operator+=(const GeneSums& other) {
    cells_ += other.cells_;
    depth_ += other.depth_;
    squaredDepth_ += other.squaredDepth_;
    for (int gene = 0; gene < std::ssize(genes_); ++gene) {
        genes_[gene].count += other.genes_[gene].count;
        genes_[gene].square += other.genes_[gene].square;
        genes_[gene].countTimesDepth += other.genes_[gene].countTimesDepth;
        genes_[gene].squareOverDepth += other.genes_[gene].squareOverDepth;
    }
}

double GeneSums::squaredResiduals(int gene, double rate) const {
    return genes_[gene].square - 2 * rate * genes_[gene].countTimesDepth + rate * rate * squaredDepth_;
}

std::vector<double> GeneSums::zScores(const GeneSums& other) const {
    constexpr double rounding = 1e-12;
    std::vector<double> scores(genes_.size(), NAN);
    if (cells_ == 0 || other.cells_ == 0) return scores;
    const double depth = depth_ + other.depth_, here = depth_ / depth, there = 1 - here;
    for (int gene = 0; gene < std::ssize(genes_); ++gene) {
        const double total = genes_[gene].count + other.genes_[gene].count;
        if (total == 0) continue;
        const double rate = total / depth;
        const double pearson = (genes_[gene].squareOverDepth + other.genes_[gene].squareOverDepth) / rate - total;
        // The pooled variance is too low for a burst in a few cells, and the groups' own for a gene that is rarely
        // seen.
        const double pooled = pearson / (cells_ + other.cells_ - 1) * total * here * there;
        const double own =
            there * there * squaredResiduals(gene, rate) + here * here * other.squaredResiduals(gene, rate);
        scores[gene] =
            (genes_[gene].count - here * total) / std::sqrt(std::max({pooled, own, rounding * total * total}));
    }
    return scores;
}

double GeneSums::support(const GeneSums& other) const {
    double squares = 0;
    int genes = 0;
    for (const double z : zScores(other)) {
        if (std::isnan(z)) continue;
        squares += z * z;
        ++genes;
    }
    if (genes == 0) return 0;
    const double cells = cells_ + other.cells_;
    return (std::sqrt(squares) - std::sqrt(genes)) / (bestSplitCorrelation(cells_ / cells) * std::sqrt(cells));
}

}  // namespace cellproof
