#include "cluster/seeding.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <span>

#include "base/simd.hpp"

namespace cellproof {
namespace {

/// Weights are added up in blocks of this many points, so that a draw need not visit them all.
constexpr int pointsPerBlock = 256;

/// Each point's weight: its squared distance to the nearest centre so far.
class Weights {
public:
    Weights(const Points& points, int candidates)
        : points_(points),
          weights_(paddedToSimd(points.count()), std::numeric_limits<float>::infinity()),
          trials_(candidates, weights_) {}

    double total() const { return runningTotals_.back(); }

    /// A point in proportion to its weight. The total must be positive.
    int draw(Random& random) const {
        const double target = random.uniform() * total();
        const int block = std::ranges::upper_bound(runningTotals_, target) - runningTotals_.begin();
        double sum = block > 0 ? runningTotals_[block - 1] : 0;
        int point = block * pointsPerBlock;
        while ((sum += weights_[point]) <= target) ++point;
        return point;
    }

    /// Makes a centre of the candidate that leaves the least weight, and returns it.
    int addBest(std::span<const int> candidates) {
        std::vector<std::vector<double>> totals(candidates.size());
        for (int begin = 0; begin < points_.count(); begin += pointsPerBlock) {
            for (std::size_t place = 0; place < candidates.size(); ++place) {
                const double before = begin > 0 ? totals[place].back() : 0;
                totals[place].push_back(
                    tryOnBlock(points_.row(candidates[place]), begin, before, trials_[place].data()));
            }
        }
        const auto best =
            std::ranges::min_element(totals, {}, [](const auto& own) { return own.back(); }) - totals.begin();
        weights_.swap(trials_[best]);
        runningTotals_ = std::move(totals[best]);
        return candidates[best];
    }

private:
    /// Returns `sum` plus the weights that the candidate would leave.
    [[gnu::noinline]] double tryOnBlock(const float* candidate, int begin, double sum, float* trial) const {
        const int end = std::min(points_.count(), begin + pointsPerBlock), stride = points_.stride();
        const float* weights = weights_.data();
        for (int first = begin; first < end; first += simdWidth) {
            const auto least = min4(std::bit_cast<Float4>(squaredDistances(candidate, points_.fourRows(first), stride)),
                                    load4(weights + first));
            store4(trial + first, least);
            for (int lane = 0; lane < simdWidth; ++lane) sum += first + lane < end ? least[lane] : 0;
        }
        return sum;
    }

    const Points& points_;
    std::vector<float> weights_;
    std::vector<std::vector<float>> trials_;  // The weights that each candidate would leave.
    std::vector<double> runningTotals_;
};

}  // namespace

int candidatesFor(int clusters) {
    return 2 + static_cast<int>(std::log(clusters));
}

std::vector<int> seedCentres(const Points& points, const SeedingOptions& options, Seed seed) {
    Random random(seed);
    Weights weights(points, options.candidates);
    std::vector<int> centres{weights.addBest(std::array{random.below(points.count())})};
    std::vector<int> candidates(options.candidates);
    while (centres.size() < options.centres && weights.total() > 0) {
        for (int& candidate : candidates) candidate = weights.draw(random);
        centres.push_back(weights.addBest(candidates));
    }
    return centres;
}

}  // namespace cellproof
