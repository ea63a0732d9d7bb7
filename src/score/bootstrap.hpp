#pragma once

#include <span>
#include <vector>

#include "base/random.hpp"
#include "base/task.hpp"
#include "score/contingency.hpp"

namespace cellproof {

/// The ARI in each resample.
using Resampled = std::vector<double>;

/// By key, then by partition. All share each resample of the cells, so their differences are paired.
/// A resample is one multinomial draw over the combinations of labels and clusters that occur.
std::vector<std::vector<Resampled>> bootstrapAri(std::span<const Annotation> keys,
                                                 std::span<const Partition* const> partitions, int resamples, Seed seed,
                                                 const Task& task);

/// From the 2.5th to the 97.5th percentile.
struct Interval {
    double low = 0;
    double high = 0;
};

Interval intervalOf(Resampled scores);
Interval intervalOfDifference(Resampled first, const Resampled& second);

}  // namespace cellproof
