#pragma once

#include <span>
#include <vector>

#include "base/random.hpp"
#include "score/contingency.hpp"

namespace cellproof {

/// Exact distributions of counts among at most `cells` cells. A draw takes about one step for each standard deviation.
class RandomCounts {
public:
    explicit RandomCounts(int cells);

    /// The chance of `hits` marked cells among `draws` taken without replacement from `total`, of which `marked` are.
    double hypergeometricChance(int hits, int draws, int marked, int total) const;

    /// Distributed as the table of shuffled labels against fixed clusters (Patefield 1981).
    Contingency shuffledTable(std::span<const int> labelSizes, std::vector<int> clusterSizes, Random& random) const;

    /// The sizes of these groups after drawing as many cells again, with replacement. No group is empty.
    std::vector<int> resampled(std::span<const int> sizes, Random& random) const;

private:
    double logChoose(int n, int k) const { return logFactorials_[n] - logFactorials_[k] - logFactorials_[n - k]; }
    int hypergeometric(int draws, int marked, int total, Random& random) const;
    int binomial(int draws, int marked, int total, Random& random) const;

    std::vector<double> logFactorials_;
};

}  // namespace cellproof
