#include "score/ami.hpp"

#include <algorithm>
#include <cmath>

#include "score/random_counts.hpp"

namespace cellproof {
namespace {

double entropyOf(std::span<const int> sizes, double cells) {
    double entropy = 0;
    for (const int size : sizes) {
        if (size > 0) entropy -= size / cells * std::log(size / cells);
    }
    return entropy;
}

}  // namespace

double adjustedMutualInformation(const Contingency& table) {
    const std::vector<int> labelSizes = table.labelSizes(), clusterSizes = table.clusterSizes();
    const int cells = table.cells();
    const RandomCounts counts(cells);
    double observed = 0, expected = 0;
    for (int label = 0; label < table.labels(); ++label) {
        for (int cluster = 0; cluster < table.clusters(); ++cluster) {
            const int a = labelSizes[label], b = clusterSizes[cluster];
            const double mean = static_cast<double>(a) * b / cells;
            const auto information = [&](double count) { return count / cells * std::log(count / mean); };
            if (table.at(label, cluster) > 0) observed += information(table.at(label, cluster));
            // Counts further from the mean have a chance below 1e-20.
            const int reach = static_cast<int>(10 * std::sqrt(mean)) + 32, centre = static_cast<int>(mean);
            const int most = std::min({a, b, centre + reach});
            for (int count = std::max({1, a + b - cells, centre - reach}); count <= most; ++count) {
                expected += information(count) * counts.hypergeometricChance(count, a, b, cells);
            }
        }
    }
    const double possible = (entropyOf(labelSizes, cells) + entropyOf(clusterSizes, cells)) / 2 - expected;
    // Nothing is left to gain only if both sides are one group, or both are single cells.
    return possible < 1e-12 ? 1 : (observed - expected) / possible;
}

}  // namespace cellproof
