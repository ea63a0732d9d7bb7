#pragma once

#include "base/partition.hpp"
#include "base/points.hpp"
#include "base/random.hpp"
#include "base/task.hpp"

namespace cellproof {

struct GaussianMixtureOptions {
    int clusters = 10;
    int maxIterations = 100;
    double tolerance = 1e-3;  // The fit ends when `logLikelihood` changes by less.
    Seed seed;
};

struct GaussianMixtureResult {
    Partition partition;       // Each point goes to its likeliest component.
    double logLikelihood = 0;  // The mean over the points.

    bool operator==(const GaussianMixtureResult&) const = default;
};

/// Fits Gaussians with full covariance by expectation-maximisation, starting from k-means. Few points get several fits,
/// of which the likeliest wins. Throws InputError if there are fewer points than clusters.
GaussianMixtureResult gaussianMixture(const Points& points, const GaussianMixtureOptions& options, const Task& task);

}  // namespace cellproof
