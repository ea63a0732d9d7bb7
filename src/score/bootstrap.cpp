#include "score/bootstrap.hpp"

#include <algorithm>
#include <utility>

#include "base/atoms.hpp"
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
    Atoms atoms(static_cast<int>(keys.front().levelOf.size()));
    for (const Annotation& key : keys) atoms.splitBy(key.levelOf);
    for (const Partition* partition : partitions) atoms.splitBy(partition->clusterOf.list());
    Combinations combinations{atoms.examples, std::vector<int>(atoms.examples.size())};
    for (const int atom : atoms.atomOf) ++combinations.sizes[atom];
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
