#include "cluster/hartigan.hpp"

#include <cstdint>
#include <utility>

#include "base/simd.hpp"

namespace cellproof {
namespace {

/// A move must gain more than rounding could, or points might go round in circles.
constexpr float mostCostOfMove = 1 - 1e-5F;

/// The sizes and means of clusters, kept up to date as points move.
class MovingMeans {
public:
    MovingMeans(const Points& points, std::span<const int> weights, std::span<const int> centreOf, int count)
        : points_(points),
          weights_(weights),
          means_(count, points.dimensions()),
          sums_(count * points.stride()),
          sizes_(count) {
        for (int point = 0; point < points.count(); ++point) add(point, centreOf[point], weights[point]);
        for (int cluster = 0; cluster < count; ++cluster) placeMean(cluster);
    }

    bool isAlone(int point, int own) const { return sizes_[own] == weights_[point]; }

    /// The inertia that each copy of a point brings to a cluster (1) or takes from its own (-1).
    template <int Sign>
    float cost(int point, int cluster) const {
        const int size = sizes_[cluster];
        return static_cast<float>(size) / static_cast<float>(size + Sign * weights_[point]) *
               squaredDistanceTo(point, cluster);
    }

    void move(int point, int from, int to) {
        add(point, from, -weights_[point]);
        add(point, to, weights_[point]);
        placeMean(from);
        placeMean(to);
    }

    Clusters finish(std::span<const int> centreOf) && {
        double inertia = 0;
        for (int point = 0; point < points_.count(); ++point) {
            inertia += static_cast<double>(weights_[point]) * squaredDistanceTo(point, centreOf[point]);
        }
        return {std::move(means_), std::move(sizes_), inertia};
    }

private:
    float squaredDistanceTo(int point, int cluster) const {
        return squaredDistance(points_.row(point), means_.row(cluster), points_.stride());
    }

    void add(int point, int cluster, int weight) {
        sizes_[cluster] += weight;
        const int stride = points_.stride();
        const float* values = points_.row(point);
        double* sums = sums_.data() + cluster * stride;
        for (int i = 0; i < stride; ++i) sums[i] += static_cast<double>(weight) * values[i];
    }

    void placeMean(int cluster) {
        if (sizes_[cluster] == 0) return;
        const int stride = points_.stride();
        const double size = sizes_[cluster];
        const double* sums = sums_.data() + cluster * stride;
        float* mean = means_.row(cluster);
        for (int i = 0; i < stride; ++i) mean[i] = static_cast<float>(sums[i] / size);
    }

    const Points& points_;
    std::span<const int> weights_;
    Points means_;
    std::vector<double> sums_;
    std::vector<int> sizes_;
};

}  // namespace

Clusters measureClusters(const Points& points, std::span<const int> weights, std::span<const int> centreOf, int count) {
    return MovingMeans(points, weights, centreOf, count).finish(centreOf);
}

Clusters hartigan(const Points& points, std::span<const int> weights, std::span<int> centreOf, int count,
                  int maxPasses) {
    MovingMeans means(points, weights, centreOf, count);
    // A move that was no gain is still none while neither cluster has changed. The clock counts moves.
    std::int64_t clock = 1;
    std::vector<std::int64_t> changedAt(count, clock);
    std::vector<std::int64_t> triedAt(points.count());

    const auto bestCluster = [&](int point, int own) {
        const std::int64_t known = changedAt[own] > triedAt[point] ? 0 : triedAt[point];
        int best = own;
        float least = mostCostOfMove * means.cost<-1>(point, own);
        for (int cluster = 0; cluster < count; ++cluster) {
            if (cluster == own || changedAt[cluster] <= known) continue;
            if (const float cost = means.cost<1>(point, cluster); cost < least) {
                least = cost;
                best = cluster;
            }
        }
        return best;
    };

    for (int pass = 0; pass < maxPasses; ++pass) {
        const std::int64_t before = clock;
        for (int point = 0; point < points.count(); ++point) {
            const int own = centreOf[point];
            if (means.isAlone(point, own)) continue;
            const int best = bestCluster(point, own);
            triedAt[point] = clock;
            if (best == own) continue;
            means.move(point, own, best);
            centreOf[point] = best;
            changedAt[own] = changedAt[best] = ++clock;
        }
        if (clock == before) break;
    }
    return std::move(means).finish(centreOf);
}

}  // namespace cellproof
