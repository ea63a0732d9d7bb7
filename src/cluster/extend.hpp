#pragma once

#include <span>

#include "base/partition.hpp"
#include "base/points.hpp"
#include "base/task.hpp"

namespace cellproof {

/// Given a partition of `points.select(sample)`, puts every other point where its nearest sampled point is.
Partition extendPartition(const Points& points, std::span<const int> sample, const Partition& ofSample,
                          const Task& task);

}  // namespace cellproof
