#include "score/permutation.hpp"

#include <algorithm>
#include <cmath>

#include "score/ari.hpp"
#include "score/random_counts.hpp"

namespace cellproof {

PermutationTest permutationTest(const Contingency& table, int permutations, Seed seed, const Task& task) {
    const std::vector<int> labelSizes = table.labelSizes(), clusterSizes = table.clusterSizes();
    const RandomCounts counts(table.cells());
    std::vector<double> nulls(permutations);
    task.forEach(permutations, [&](std::size_t item, int) {
        Random random(seed.stream(item));
        nulls[item] = adjustedRandIndex(counts.shuffledTable(labelSizes, clusterSizes, random));
    });
    const double observed = adjustedRandIndex(table);
    const auto asHigh = std::ranges::count_if(nulls, [&](double null) { return null >= observed; });
    return {(1.0 + asHigh) / (1 + permutations), std::ranges::max(nulls)};
}

ShuffleCheck checkShuffle(const Annotation& labels) {
    std::vector<double> sizes(labels.levels.size());
    int previous = unassigned, repeats = 0;
    for (const int label : labels.levelOf) {
        if (label == unassigned) continue;
        ++sizes[label];
        repeats += label == previous ? 1 : 0;
        previous = label;
    }
    const double cells = labels.cellsWithValue();
    double expected = 0, squares = 0, cubes = 0;
    for (const double size : sizes) {
        const double share = size / cells;
        expected += share * (size - 1);
        squares += share * share;
        cubes += share * share * share;
    }
    // The variance of the number of runs (Mood 1940). One repeat of slack covers rare labels, where it is near 0.
    const double deviation = std::sqrt(cells * std::max(0.0, squares + squares * squares - 2 * cubes));
    return {repeats / (cells - 1), expected / (cells - 1), std::abs(repeats - expected) <= 4 * deviation + 1};
}

}  // namespace cellproof
