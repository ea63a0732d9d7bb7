#include "score/bootstrap.hpp"

#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <utility>

#include "base/select.hpp"
#include "score/ari.hpp"
#include "score/random_counts.hpp"

namespace cellproof {
namespace {

/// Cells that agree in every key and partition, so that no score can tell them apart.
struct Combinations {
    std::vector<int> examples;  // One cell of each.
    std::vector<int> sizes;
};

Combinations combinationsOf(std::span<const Annotation> keys, std::span<const Partition* const> partitions) {
    std::vector<int> combinationOf(keys.front().levelOf.size());
    const auto splitBy = [&](const std::vector<int>& column) {
        std::unordered_map<std::uint64_t, int> numbers;
        for (std::size_t cell = 0; cell < column.size(); ++cell) {
            const auto pair = static_cast<std::uint64_t>(combinationOf[cell]) << 32 | (column[cell] + 1);
            combinationOf[cell] = numbers.try_emplace(pair, numbers.size()).first->second;
        }
    };
    for (const Annotation& key : keys) splitBy(key.levelOf);
    for (const Partition* partition : partitions) splitBy(partition->clusterOf.list());

    Combinations combinations;
    for (int cell = 0; cell < std::ssize(combinationOf); ++cell) {
        if (combinationOf[cell] == std::ssize(combinations.sizes)) {
            combinations.examples.push_back(cell);
            combinations.sizes.push_back(0);
        }
        ++combinations.sizes[combinationOf[cell]];
    }
    return combinations;
}

/// A key or a partition, with a group for each combination.
struct Column {
    int groups;
    std::vector<int> groupOf;
};

double weightedAri(const Column& key, const Column& partition, const std::vector<int>& weights) {
    Contingency table(key.groups, partition.groups);
    for (std::size_t i = 0; i < weights.size(); ++i) {
        if (key.groupOf[i] != unassigned) table.at(key.groupOf[i], partition.groupOf[i]) += weights[i];
    }
    return adjustedRandIndex(table);
}

double quantile(const std::vector<double>& sorted, double share) {
    const double place = share * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return sorted[below] + (place - below) * (sorted[std::min(below + 1, sorted.size() - 1)] - sorted[below]);
}

}  // namespace

std::vector<std::vector<Resampled>> bootstrapAri(std::span<const Annotation> keys,
                                                 std::span<const Partition* const> partitions, int resamples, Seed seed,
                                                 const Task& task) {
    if (keys.empty()) return {};
    const Combinations combinations = combinationsOf(keys, partitions);
    std::vector<Column> labels, clusters;
    for (const Annotation& key : keys) {
        labels.push_back({static_cast<int>(key.levels.size()), selectFrom(key.levelOf, combinations.examples)});
    }
    for (const Partition* partition : partitions) {
        clusters.push_back({groupsIn(*partition), {}});
        for (const int cell : combinations.examples) clusters.back().groupOf.push_back(groupOf(*partition, cell));
    }

    const RandomCounts counts(static_cast<int>(keys.front().levelOf.size()));
    std::vector scores(keys.size(), std::vector(partitions.size(), Resampled(resamples)));
    task.forEach(resamples, [&](std::size_t item, int) {
        Random random(seed.stream(item));
        const std::vector<int> weights = counts.resampled(combinations.sizes, random);
        for (std::size_t key = 0; key < labels.size(); ++key) {
            for (std::size_t partition = 0; partition < clusters.size(); ++partition) {
                scores[key][partition][item] = weightedAri(labels[key], clusters[partition], weights);
            }
        }
    });
    return scores;
}

Interval intervalOf(Resampled scores) {
    std::ranges::sort(scores);
    return {quantile(scores, 0.025), quantile(scores, 0.975)};
}

Interval intervalOfDifference(Resampled first, const Resampled& second) {
    for (std::size_t i = 0; i < first.size(); ++i) first[i] -= second[i];
    return intervalOf(std::move(first));
}

}  // namespace cellproof
