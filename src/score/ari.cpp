#include "score/ari.hpp"

#include <numeric>

namespace cellproof {
namespace {

double pairsIn(double size) {
    return size * (size - 1) / 2;
}

double pairsWithin(std::span<const int> sizes) {
    double pairs = 0;
    for (const int size : sizes) pairs += pairsIn(size);
    return pairs;
}

}  // namespace

double adjustedRandIndex(const Contingency& table) {
    double sameBoth = 0;
    for (int label = 0; label < table.labels(); ++label) sameBoth += pairsWithin(table.row(label));
    const std::vector<int> labelSizes = table.labelSizes();
    const double sameLabel = pairsWithin(labelSizes);
    const double sameCluster = pairsWithin(table.clusterSizes());
    // Covers the cases in which the formula divides 0 by 0.
    if (sameBoth == sameLabel && sameBoth == sameCluster) return 1;

    const double expected = sameLabel * sameCluster / pairsIn(std::reduce(labelSizes.begin(), labelSizes.end()));
    return (sameBoth - expected) / ((sameLabel + sameCluster) / 2 - expected);
}

}  // namespace cellproof
