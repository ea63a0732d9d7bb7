#include "cluster/seeding.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>

#include "base/simd.hpp"
#include "cluster/lanes.hpp"

namespace cellproof {
namespace {

/// Weights are added up in blocks of this many points, so that a draw need not visit them all.
constexpr int pointsPerBlock = 256;

/// The squared distances from a point to four consecutive rows, rounded just as by `squaredDistance`.
Float4 distancesToFour(const float* point, const float* rows, int stride) {
    std::array<Float4, simdWidth> sums{};
    for (int i = 0; i < stride; i += simdWidth) {
        const Float4 values = load4(point + i);
        for (int row = 0; row < simdWidth; ++row) {
            const Float4 difference = values - load4(rows + row * stride + i);
            sums[row] += difference * difference;
        }
    }
    const Square parts = transposed({v128_t(sums[0]), v128_t(sums[1]), v128_t(sums[2]), v128_t(sums[3])});
    return (Float4(parts[0]) + Float4(parts[2])) + (Float4(parts[1]) + Float4(parts[3]));
}

/// Each point's weight: its squared distance to the nearest centre so far.
class Weights {
public:
    Weights(const Points& points, int candidates)
        : points_(points),
          width_(paddedToSimd(candidates)),
          weights_(points.count(), std::numeric_limits<float>::infinity()),
          trials_(weights_.size() * width_) {}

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
        std::vector<int> padded(candidates.begin(), candidates.end());
        padded.resize(paddedToSimd(padded.size()), candidates.front());
        const Points rows = points_.select(padded);
        std::vector<double> totals(padded.size());
        for (int first = 0; first < rows.count(); first += simdWidth) tryFour(rows, first, totals);
        const int best = std::ranges::min_element(totals) - totals.begin();
        adopt(best);
        return padded[best];
    }

private:
    void tryFour(const Points& candidates, int first, std::span<double> totals) {
        using Double4 = double __attribute__((vector_size(32)));
        const int stride = points_.stride();
        const float* rows = candidates.row(first);
        const float* point = points_.row(0);
        float* trial = &trials_[first];
        Double4 sums{};
        for (const float weight : weights_) {
            const auto least = min4(distancesToFour(point, rows, stride), splat4(weight));
            store4(trial, least);
            sums += __builtin_convertvector(least, Double4);
            point += stride;
            trial += width_;
        }
        for (int lane = 0; lane < simdWidth; ++lane) totals[first + lane] = sums[lane];
    }

    void adopt(int candidate) {
        runningTotals_.clear();
        double sum = 0;
        for (int begin = 0; begin < points_.count(); begin += pointsPerBlock) {
            const int end = std::min(points_.count(), begin + pointsPerBlock);
            for (int point = begin; point < end; ++point) {
                weights_[point] = trials_[point * width_ + candidate];
                sum += weights_[point];
            }
            runningTotals_.push_back(sum);
        }
    }

    const Points& points_;
    int width_;
    std::vector<float> weights_;
    std::vector<float> trials_;  // The weights that each candidate would leave, `width_` for a point.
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
