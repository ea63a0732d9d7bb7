#include "cluster/lloyd.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>
#include <utility>

#include "base/partition.hpp"
#include "base/simd.hpp"
#include "cluster/grid_tile.hpp"

namespace cellproof {
namespace {

/// Points are scanned and measured in blocks that stay in the cache.
constexpr int blockSize = 4096;

/// The size and coordinate sums of each cluster, kept up to date as points come and go.
class ClusterSums {
public:
    ClusterSums(int clusters, int stride) : stride_(stride), sizes_(clusters), sums_(clusters * stride) {}

    int size(int cluster) const { return sizes_[cluster]; }
    float mean(int cluster, int i) const { return static_cast<float>(sums_[cluster * stride_ + i] / sizes_[cluster]); }

    template <int Sign>
    void add(const float* point, int cluster) {
        sizes_[cluster] += Sign;
        double* sums = &sums_[cluster * stride_];
        const auto addPair = [&](int i) {
            const v128_t pair = wasm_f64x2_promote_low_f32x4(wasm_v128_load64_zero(point + i));
            const v128_t sum = wasm_v128_load(sums + i);
            wasm_v128_store(sums + i, Sign > 0 ? wasm_f64x2_add(sum, pair) : wasm_f64x2_sub(sum, pair));
        };
        for (int i = 0, stride = stride_; i < stride; i += simdWidth) {
            addPair(i);
            addPair(i + 2);
        }
    }

private:
    int stride_;
    std::vector<int> sizes_;
    std::vector<double> sums_;
};

class Run {
public:
    Run(const Points& points, const Grid& grid, Points centres)
        : points_(points),
          grid_(grid),
          centres_(std::move(centres)),
          sums_(centres_.count(), points.stride()),
          tile_(grid.points(), centres_.count()),
          centreOf_(points.count(), unassigned),
          safeUntil_(points.count()),
          drift_(centres_.count() + 1) {}

    /// Gives each point its nearest centre. Returns whether any changed.
    bool assign() {
        const GridPoints centres = grid_.snap(centres_);
        bool changed = false;
        for (int begin = 0; begin < points_.count(); begin += blockSize) {
            const int due = findDue(begin, std::min(points_.count(), begin + blockSize));
            for (int first = 0; first < due; first += GridTile::size) {
                changed |= assignTile(std::span(&due_[first], std::min(GridTile::size, due - first)), centres);
            }
        }
        return changed;
    }

    /// Moves each centre to the mean of its points. Returns their summed squared movement.
    double moveCentres() {
        for (int centre = 0; centre < centres_.count(); ++centre) {
            if (sums_.size(centre) == 0) refill(centre);
        }
        double total = 0;
        std::vector<double> steps(centres_.count());
        for (int centre = 0; centre < centres_.count(); ++centre) {
            const double squared = moveCentre(centre);
            total += squared;
            steps[centre] = std::sqrt(squared) * grid_.stepsPerUnit();
        }
        addDrift(steps);
        return total;
    }

    LloydResult finish(int iterations) && {
        double inertia = 0;
        for (int point = 0; point < points_.count(); ++point) inertia += squaredDistanceTo(point, centreOf_[point]);
        return {std::move(centreOf_), inertia, iterations, std::move(centres_)};
    }

private:
    float squaredDistanceTo(int point, int centre) const {
        return squaredDistance(points_.row(point), centres_.row(centre), points_.stride());
    }

    float& driftOf(int centre) { return drift_[centre - unassigned]; }

    /// Lists the points whose lead may be used up, without a branch that would be mispredicted.
    int findDue(int begin, int end) {
        const int* centreOf = centreOf_.data();
        const float* safeUntil = safeUntil_.data();
        const float* drift = &driftOf(0);
        int count = 0;
#pragma clang loop unroll_count(4)
        for (int point = begin; point < end; ++point) {
            due_[count] = point;
            count += safeUntil[point] <= drift[centreOf[point]];
        }
        return count;
    }

    /// The spare lanes of a short tile measure whichever points follow in `due_`, and are ignored.
    bool assignTile(std::span<const int> members, const GridPoints& centres) {
        tile_.measure(members.data(), centres);
        const float doubt = 2 * (grid_.points().error + centres.error);
        bool changed = false;
        for (int lane = 0; lane < members.size(); ++lane) {
            const int point = members[lane];
            const float lead = tile_.lead(lane) - doubt;
            const int nearest = lead > 0 ? tile_.nearest(lane) : nearestInFloats(point, lane, doubt);
            safeUntil_[point] = driftOf(nearest) + lead;
            if (nearest != centreOf_[point]) {
                movePoint(point, nearest);
                changed = true;
            }
        }
        return changed;
    }

    int nearestInFloats(int point, int lane, float doubt) const {
        int nearest = 0;
        float least = std::numeric_limits<float>::infinity();
        for (int centre = 0; centre < centres_.count(); ++centre) {
            if (!tile_.isWithin(lane, centre, doubt)) continue;
            if (const float squared = squaredDistanceTo(point, centre); squared < least) {
                least = squared;
                nearest = centre;
            }
        }
        return nearest;
    }

    void movePoint(int point, int centre) {
        if (centreOf_[point] != unassigned) sums_.add<-1>(points_.row(point), centreOf_[point]);
        sums_.add<1>(points_.row(point), centre);
        centreOf_[point] = centre;
    }

    void refill(int empty) {
        int furthest = 0;
        float most = 0;
        for (int point = 0; point < points_.count(); ++point) {
            if (sums_.size(centreOf_[point]) < 2) continue;
            if (const float squared = squaredDistanceTo(point, centreOf_[point]); squared > most) {
                most = squared;
                furthest = point;
            }
        }
        if (most == 0) return;
        movePoint(furthest, empty);
        safeUntil_[furthest] = 0;
    }

    double moveCentre(int centre) {
        if (sums_.size(centre) == 0) return 0;
        double squared = 0;
        float* row = centres_.row(centre);
        for (int i = 0; i < centres_.dimensions(); ++i) {
            const double before = std::exchange(row[i], sums_.mean(centre, i));
            squared += (row[i] - before) * (row[i] - before);
        }
        return squared;
    }

    /// A lead shrinks by at most the movement of the point's own centre plus that of the fastest other.
    void addDrift(std::span<const double> steps) {
        constexpr double roundUp = 1 + 2.0 * std::numeric_limits<float>::epsilon();
        for (int centre = 0; centre < steps.size(); ++centre) {
            double fastest = 0;
            for (int other = 0; other < steps.size(); ++other) {
                if (other != centre) fastest = std::max(fastest, steps[other]);
            }
            driftOf(centre) = static_cast<float>((driftOf(centre) + steps[centre] + fastest) * roundUp);
        }
    }

    const Points& points_;
    const Grid& grid_;
    Points centres_;
    ClusterSums sums_;
    GridTile tile_;
    std::vector<int> centreOf_;
    std::vector<float> safeUntil_;  // A point keeps its centre while the centre's drift is below this.
    std::vector<float> drift_;      // The lead that a centre's points can have lost since the start, in grid steps.
    std::array<int, blockSize> due_{};
};

}  // namespace

LloydResult lloyd(const Points& points, const Grid& grid, Points centres, const LloydOptions& options) {
    Run run(points, grid, std::move(centres));
    run.assign();
    int iterations = 0;
    while (iterations < options.maxIterations) {
        ++iterations;
        const double movement = run.moveCentres();
        if (!run.assign() || movement <= options.settledMovement) break;
    }
    return std::move(run).finish(iterations);
}

}  // namespace cellproof
