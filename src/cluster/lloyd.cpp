#include "cluster/lloyd.hpp"

#include <algorithm>
#include <array>
#include <bit>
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

    /// `from` may be `unassigned`.
    void move(const float* point, int from, int to) {
        ++sizes_[to];
        double* gaining = &sums_[to * stride_];
        const auto forEachPair = [&](auto visit) {
            for (int i = 0, stride = stride_; i < stride; i += simdWidth) {
                visit(i, wasm_f64x2_promote_low_f32x4(wasm_v128_load64_zero(point + i)));
                visit(i + 2, wasm_f64x2_promote_low_f32x4(wasm_v128_load64_zero(point + i + 2)));
            }
        };
        const auto gain = [=](int i, v128_t pair) {
            wasm_v128_store(gaining + i, wasm_f64x2_add(wasm_v128_load(gaining + i), pair));
        };
        if (from == unassigned) return forEachPair(gain);
        --sizes_[from];
        forEachPair([&, losing = &sums_[from * stride_]](int i, v128_t pair) {
            wasm_v128_store(losing + i, wasm_f64x2_sub(wasm_v128_load(losing + i), pair));
            gain(i, pair);
        });
    }

    /// How much less the summed squared distance of a cluster's points is from `centre` than from `origin`.
    double gainOf(int cluster, const float* centre, std::span<const double> origin) const {
        double gain = 0;
        for (std::size_t i = 0; i < origin.size(); ++i) {
            const double shift = centre[i] - origin[i];
            gain +=
                shift * (2 * (sums_[cluster * stride_ + i] - sizes_[cluster] * origin[i]) - sizes_[cluster] * shift);
        }
        return gain;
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
          centreOf_(paddedToSimd(points.count()), unassigned),
          safeUntil_(centreOf_.size(), std::numeric_limits<float>::infinity()),
          drift_(centres_.count() + 1) {
        std::fill_n(safeUntil_.begin(), points.count(), 0);
    }

    /// Gives each point its nearest centre. Returns whether any changed.
    bool assign() {
        const GridPoints centres = grid_.snap(centres_);
        bool changed = false;
        for (int begin = 0; begin < points_.count(); begin += blockSize) {
            const int due = findDue(begin, std::min(points_.count(), begin + blockSize));
            for (int first = 0; first < due; first += GridTile::size)
                measureTile(std::span(&due_[first], std::min(GridTile::size, due - first)), centres);
            // In a loop of their own, their cache misses overlap.
            for (const auto [point, centre] : std::span(moves_).first(moveCount_)) movePoint(point, centre);
            changed |= std::exchange(moveCount_, 0) > 0;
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

    LloydResult finish(int iterations, double inertiaToBeat) && {
        const double spread = grid_.meanVariance() * points_.count() * points_.dimensions();
        double inertia = spread;
        for (int centre = 0; centre < centres_.count(); ++centre)
            inertia -= sums_.gainOf(centre, centres_.row(centre), grid_.mean());
        if (constexpr double rounding = 1e-6; inertia - rounding * spread <= inertiaToBeat) {
            inertia = 0;
            for (int point = 0; point < points_.count(); ++point) inertia += squaredDistanceTo(point, centreOf_[point]);
        }
        centreOf_.resize(points_.count());
        return {std::move(centreOf_), inertia, iterations, std::move(centres_)};
    }

private:
    struct Move {
        int point, centre;
    };

    float squaredDistanceTo(int point, int centre) const {
        return squaredDistance(points_.row(point), centres_.row(centre), points_.stride());
    }

    float& driftOf(int centre) { return drift_[centre - unassigned]; }

    /// Lists the points whose lead may be used up, without a branch that would be mispredicted.
    int findDue(int begin, int end) {
        static constexpr auto lanesOfMask = [] {
            std::array<std::array<int, simdWidth>, 1 << simdWidth> lanes{};
            for (int mask = 0; mask < lanes.size(); ++mask) {
                for (int lane = 0, count = 0; lane < simdWidth; ++lane) {
                    if ((mask >> lane & 1) != 0) lanes[mask][count++] = lane;
                }
            }
            return lanes;
        }();
        const int* centreOf = &centreOf_[begin];
        const float* drift = &driftOf(0);
        v128_t first = wasm_i32x4_splat(begin);
        int* next = due_.data();
        for (const float *safeUntil = &safeUntil_[begin], *stop = safeUntil + (end - begin); safeUntil < stop;
             safeUntil += simdWidth, centreOf += simdWidth) {
            const Float4 drifts{drift[centreOf[0]], drift[centreOf[1]], drift[centreOf[2]], drift[centreOf[3]]};
            const std::uint32_t mask = wasm_i32x4_bitmask(v128_t(load4(safeUntil) <= drifts));
            wasm_v128_store(next, wasm_i32x4_add(first, wasm_v128_load(lanesOfMask[mask].data())));
            next += std::popcount(mask);
            first = wasm_i32x4_add(first, wasm_i32x4_splat(simdWidth));
        }
        return static_cast<int>(next - due_.data());
    }

    /// The spare lanes of a short tile measure whichever points follow in `due_`, and are ignored.
    void measureTile(std::span<const int> members, const GridPoints& centres) {
        tile_.measure(members.data(), centres);
        const float doubt = 2 * (grid_.points().error + centres.error);
        const float* drift = &driftOf(0);
        const int* centreOf = centreOf_.data();
        float* safeUntil = safeUntil_.data();
        Move* next = &moves_[moveCount_];
        for (int lane = 0; const int point : members) {
            const float lead = tile_.lead(lane) - doubt;
            const int nearest = lead > 0 ? tile_.nearest(lane) : nearestInFloats(point, lane, doubt);
            safeUntil[point] = drift[nearest] + lead;
            *next = {point, nearest};
            next += nearest != centreOf[point];
            ++lane;
        }
        moveCount_ = static_cast<int>(next - moves_.data());
    }

    int nearestInFloats(int point, int lane, float doubt) const {
        int nearest = 0;
        float least = std::numeric_limits<float>::infinity();
        const int reach = tile_.squaredReach(lane, doubt);
        for (int centre = 0; centre < centres_.count(); ++centre) {
            if (tile_.squared(lane, centre) > reach) continue;
            if (const float squared = squaredDistanceTo(point, centre); squared < least) {
                least = squared;
                nearest = centre;
            }
        }
        return nearest;
    }

    void movePoint(int point, int centre) {
        sums_.move(points_.row(point), std::exchange(centreOf_[point], centre), centre);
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
    std::array<int, blockSize + simdWidth> due_{};
    std::array<Move, blockSize + 1> moves_;
    int moveCount_ = 0;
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
    return std::move(run).finish(iterations, options.inertiaToBeat);
}

}  // namespace cellproof
