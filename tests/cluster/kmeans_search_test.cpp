#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "cluster/hartigan.hpp"
#include "cluster/kmeans.hpp"
#include "cluster/kmeans_pieces.hpp"
#include "cluster/lloyd.hpp"
#include "support/examples.hpp"
#include "support/reference.hpp"

namespace cellproof {
namespace {

KMeansOptions condensedAt(int k, std::uint64_t seed = 0, int starts = 50) {
    return {.clusters = k, .starts = starts, .seed = {seed}, .search = KMeansSearch::condensed};
}

double inertiaByDefinition(const Points& points, const std::vector<int>& weights, const std::vector<int>& centreOf) {
    double inertia = 0;
    for (int cluster = 0; cluster <= std::ranges::max(centreOf); ++cluster) {
        for (int i = 0; i < points.dimensions(); ++i) {
            double size = 0, sum = 0, squares = 0;
            for (int point = 0; point < points.count(); ++point) {
                if (centreOf[point] != cluster) continue;
                const double value = points.row(point)[i];
                size += weights[point];
                sum += weights[point] * value;
                squares += weights[point] * value * value;
            }
            if (size > 0) inertia += squares - sum * sum / size;
        }
    }
    return inertia;
}

}  // namespace

TEST(CondensedKMeans, LearnsOnTheFirstPointsAndGivesAllTheirNearestCentre) {
    constexpr int learning = 1500;
    const Points points = blobs(5000, 6, 5, 2, Seed{3}), first = points.stretch(0, learning);
    std::vector runs{condensedAt(5), condensedAt(8), condensedAt(5)};
    const std::vector<KMeansResult> whole = kmeansRuns(points, runs, Task());
    for (KMeansOptions& run : runs) run.learningPoints = learning;
    const std::vector<KMeansResult> found = kmeansRuns(points, runs, Task());
    EXPECT_EQ(found, kmeansRuns(points, runs, Task(3)));
    for (std::size_t run = 0; run < runs.size(); ++run) {
        const Partition learnt = kmeans(first, runs[run], Task()).partition;
        const Points centres =
            measureClusters(first, std::vector(learning, 1), learnt.clusterOf.list(), learnt.clusters()).means;
        double inertia = 0;
        const std::vector<int> nearest = listFrom(allPlaces(points.count()), [&](int point) {
            const auto distance = [&](int centre) {
                return squaredDistance(points.row(point), centres.row(centre), points.stride());
            };
            const int best = std::ranges::min(allPlaces(centres.count()), {}, distance);
            inertia += distance(best);
            return best;
        });
        EXPECT_EQ(found[run].partition, numberBySize(nearest));
        EXPECT_NEAR(found[run].inertia / inertia, 1, 1e-9);
        EXPECT_LT(found[run].inertia / whole[run].inertia, 1.02);
    }
}

TEST(Lloyd, GivesAnInertiaExactlyIfItMayBeatTheBest) {
    const Points points = blobs(900, 7, 4, 3, Seed{2});
    const Grid grid(points);
    const auto inertiaAgainst = [&](double best) {
        return lloyd(points, grid, points.stretch(0, 6), {.maxIterations = 4, .inertiaToBeat = best}).inertia;
    };
    const double exact = inertiaAgainst(INFINITY);
    EXPECT_EQ(inertiaAgainst(exact), exact);
    EXPECT_NEAR(inertiaAgainst(0) / exact, 1, 1e-6);
}

TEST(Hartigan, EndsWhereNoSingleMoveGains) {
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
        const Points points = blobs(60, 6, 3, 1, Seed{seed});
        Random random(Seed{seed});
        std::vector<int> weights(60), centreOf(60);
        for (int& weight : weights) weight = 1 + random.below(30);
        for (int& centre : centreOf) centre = random.below(6);  // The seventh cluster starts empty.

        const Clusters found = hartigan(points, weights, centreOf, 7, 100);
        const double inertia = inertiaByDefinition(points, weights, centreOf);
        EXPECT_NEAR(found.inertia / inertia, 1, 1e-5);
        EXPECT_GT(std::ranges::min(found.sizes), 0);
        for (int point = 0; point < 60; ++point) {
            std::vector<int> moved = centreOf;
            for (moved[point] = 0; moved[point] < 7; ++moved[point]) {
                EXPECT_GT(inertiaByDefinition(points, weights, moved) / inertia, 1 - 1e-5);
            }
        }
    }
}

TEST(CondensedSearch, HasPiecesThatKeepTheInertiaAndRareGroups) {
    Points points = blobs(60000, 3, 4, 2, Seed{1});
    points.row(777)[0] = 100;
    const Pieces pieces = condense(points, Grid(points), 32, Seed{2});
    EXPECT_EQ(pieces.sizes.size(), 32);
    EXPECT_EQ(pieces.sizes.back(), 1);
    EXPECT_EQ(pieces.means.row(31)[0], 100);
    const double total = inertiaByDefinition(points, std::vector(60000, 1), std::vector(60000, 0));
    EXPECT_NEAR((pieces.inertia + inertiaByDefinition(pieces.means, pieces.sizes, std::vector(32, 0))) / total, 1,
                1e-5);
}

TEST(CondensedSearch, IsOnAverageTighterThanScikitLearn) {
    const Reference reference("kmeans");
    const Points points = reference.points("points");
    const std::vector<double> expected = reference.numbers("inertiasFrom2");
    const auto results = kmeansSweep(points, 2, expected.size() + 1, condensedAt(0), Task());
    double ratios = 0;
    for (int i = 0; i < expected.size(); ++i) {
        const double inertia =
            inertiaByDefinition(points, std::vector(points.count(), 1), results[i].partition.clusterOf.list());
        EXPECT_NEAR(results[i].inertia / inertia, 1, 1e-5);
        EXPECT_LT(inertia / expected[i], 1.005);
        ratios += inertia / expected[i];
    }
    EXPECT_LE(ratios / expected.size(), 1);
}

TEST(CondensedSearch, GivesTheSameAloneAndTogetherOnAnyThreads) {
    for (const auto [count, toK] : {std::pair(600, 23), std::pair(21000, 6)}) {
        const Points points = blobs(count, 7, 4, 1, Seed{2});
        const auto sweep = kmeansSweep(points, 1, toK, condensedAt(0, 3, 5), Task(3));
        ASSERT_EQ(sweep.size(), toK);
        for (int k = 1; k <= toK; ++k) {
            EXPECT_EQ(sweep[k - 1].partition.clusters(), k);
            EXPECT_EQ(sweep[k - 1], kmeans(points, condensedAt(k, 3, 5), Task(1))) << k;
        }
        const auto reruns = kmeansRuns(points, std::vector{condensedAt(toK, 4, 5), condensedAt(toK, 3, 5)}, Task(3));
        EXPECT_NE(reruns[0], sweep.back());
        EXPECT_EQ(reruns[1], sweep.back());
    }
}

TEST(CondensedSearch, AgreesWithThePlainOneOnFewOrRepeatedPoints) {
    for (const Points& points : {pointsFrom({{0, 0}, {0, 1}, {5, 0}}), pointsFrom(Rows(40, {0.1F, 7})),
                                 pointsFrom({{0.3F}, {5}, {0.3F}, {0.3F}, {5}}), Points(6, 0)}) {
        for (int k = 1; k <= 3; ++k) {
            const KMeansResult found = kmeans(points, condensedAt(k), Task());
            const KMeansResult plain = kmeans(points, {.clusters = k}, Task());
            EXPECT_EQ(found.partition, plain.partition);
            EXPECT_NEAR(found.inertia, plain.inertia, 1e-4);
        }
    }
    EXPECT_THROW(kmeans(Points(3, 2), condensedAt(4), Task()), InputError);
    EXPECT_THROW(kmeansSweep(Points(3, 2), 3, 2, condensedAt(0), Task()), InputError);
}

TEST(CondensedSearch, ReportsProgressAndCanBeCancelled) {
    const Points points = blobs(300, 3, 3, 2, Seed{5});
    std::vector<double> shares;
    kmeansSweep(points, 2, 5, condensedAt(0), Task(1, [&](double share) { shares.push_back(share); }));
    EXPECT_LT(shares.front(), 0.1);
    EXPECT_NEAR(shares.back(), 1, 1e-9);

    Task task(1, [&](double share) {
        if (share > 0.5) task.cancel();
    });
    EXPECT_THROW(kmeansSweep(points, 2, 5, condensedAt(0), task), Cancelled);
}

}  // namespace cellproof
