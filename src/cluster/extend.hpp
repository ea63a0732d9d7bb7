#pragma once

#include <span>

#include "cluster/kmeans.hpp"

namespace cellproof {

/// Given a partition of `points.select(sample)`, puts every other point where its nearest sampled point is.
Partition extendPartition(const Points& points, std::span<const int> sample, const Partition& ofSample,
                          const Task& task);

/// Given k-means fits of `sample`, gives every point the nearest of each fit's centres.
std::vector<KMeansResult> extendKMeans(const Points& points, const Points& sample, std::vector<KMeansResult> fits,
                                       const Task& task);

}  // namespace cellproof
