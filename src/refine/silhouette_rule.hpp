#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/partition.hpp"
#include "base/points.hpp"
#include "base/random.hpp"
#include "base/task.hpp"

namespace cellproof {

struct SilhouetteRuleOptions {
    int cells = 10000;  // The size of the one uniform sample that all partitions share.
    Seed seed;
};

struct SilhouetteChoice {
    std::vector<std::optional<double>> silhouettes;  // Rounded to 4 decimals. None for a single cluster.
    std::optional<int> chosen;                       // The first of the highest.
};

/// Picks one partition of a sweep, given by ascending setting, without any label.
SilhouetteChoice chooseBySilhouette(const Points& points, std::span<const Partition* const> sweep,
                                    const SilhouetteRuleOptions& options, const Task& task);

}  // namespace cellproof
