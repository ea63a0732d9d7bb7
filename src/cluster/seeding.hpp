#pragma once

#include <vector>

#include "base/points.hpp"
#include "base/random.hpp"

namespace cellproof {

struct SeedingOptions {
    int centres = 0;
    int candidates = 0;  // Drawn for each centre after the first.
};

/// 2 + ⌊ln k⌋.
int candidatesFor(int clusters);

/// Greedy k-means++ (Arthur and Vassilvitskii 2007). Returns the chosen points, which are fewer than asked
/// for if no different point is left. Asking for more centres does not change the earlier ones.
std::vector<int> seedCentres(const Points& points, const SeedingOptions& options, Seed seed);

}  // namespace cellproof
