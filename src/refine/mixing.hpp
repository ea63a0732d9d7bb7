#pragma once

#include <vector>

#include "base/partition.hpp"
#include "base/points.hpp"
#include "base/random.hpp"
#include "base/task.hpp"

namespace cellproof {

/// 0 where a batch keeps to itself, and 1 where it is spread as if at random, whatever its size.
struct Mixing {
    std::vector<double> ofBatch;  // Its cells' neighbours from other batches, as a share of what chance would give.
    double score = 0;             // The mean over batches, so that a small one counts as much as a large one.
};

/// Needs two batches or more. Unassigned points are left out, and large batches are sampled.
Mixing batchMixing(const Points& points, const Partition& batches, Seed seed, const Task& task);

}  // namespace cellproof
