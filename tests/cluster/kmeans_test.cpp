#include "cluster/kmeans.hpp"

#include <gtest/gtest.h>

#include <limits>
#include <vector>

#include "base/error.hpp"
#include "support/examples.hpp"
#include "support/reference.hpp"

namespace cellproof {

TEST(KMeans, FindsSeparateGroups) {
    std::vector<int> groups(500);
    for (int point = 0; point < 500; ++point) groups[point] = point % 5;
    EXPECT_EQ(kmeans(blobs(500, 10, 5, 10, Seed{1}), {.clusters = 5}, Task()).partition, numberBySize(groups));
}

TEST(KMeans, IsAsTightAsScikitLearn) {
    const Reference reference("kmeans");
    const std::vector<double> expected = reference.numbers("inertiasFrom2");
    const auto results = kmeansSweep(reference.points("points"), 2, expected.size() + 1, {}, Task());
    double ratios = 0;
    for (int i = 0; i < expected.size(); ++i) {
        EXPECT_NEAR(results[i].inertia / expected[i], 1, 0.01);
        ratios += results[i].inertia / expected[i];
    }
    EXPECT_NEAR(ratios / expected.size(), 1, 0.003);
}

TEST(KMeans, GivesTheSameAloneAndInASweepOnAnyThreads) {
    const Points points = blobs(600, 7, 4, 1, Seed{2});
    const auto sweep = kmeansSweep(points, 1, 23, {.starts = 5, .seed = {3}}, Task(3));
    ASSERT_EQ(sweep.size(), 23);
    for (int k = 1; k <= 23; ++k) {
        EXPECT_EQ(sweep[k - 1].partition.clusters(), k);
        EXPECT_EQ(sweep[k - 1], kmeans(points, {.clusters = k, .starts = 5, .seed = {3}}, Task(1))) << k;
    }
}

TEST(KMeans, KeepsTheFirstOfEquallyGoodStarts) {
    const Points square = pointsFrom({{0, 0}, {0, 1}, {1, 0}, {1, 1}});
    const Task task(3);
    KMeansResult best = kmeans(square, {.clusters = 2, .starts = 1}, task);
    for (int starts = 2; starts <= 30; ++starts) {
        const KMeansResult result = kmeans(square, {.clusters = 2, .starts = starts}, task);
        if (result.inertia < best.inertia) best = result;
        EXPECT_EQ(result, best);
    }
    EXPECT_DOUBLE_EQ(best.inertia, 1);
}

TEST(KMeans, GivesFewerClustersThanKWhenPointsRepeat) {
    const KMeansResult same = kmeans(pointsFrom(Rows(40, {0.1F, 7})), {.clusters = 5}, Task());
    EXPECT_EQ(same.partition.sizes, std::vector{40});
    EXPECT_EQ(same.inertia, 0);

    const KMeansResult two = kmeans(pointsFrom({{0.3F}, {5}, {0.3F}, {0.3F}, {5}}), {.clusters = 5}, Task());
    EXPECT_EQ(two.partition.clusterOf.list(), (std::vector{0, 1, 0, 0, 1}));
    EXPECT_EQ(two.inertia, 0);

    EXPECT_EQ(kmeans(Points(6, 0), {.clusters = 2}, Task()).partition.sizes, std::vector{6});
}

TEST(KMeans, RefusesWhatItCannotDo) {
    Points points = blobs(4, 2, 2, 1, Seed{4});
    EXPECT_EQ(kmeans(points, {.clusters = 4}, Task()).partition.clusters(), 4);
    EXPECT_THROW(kmeans(points, {.clusters = 5}, Task()), InputError);
    EXPECT_THROW(kmeans(points, {.clusters = 0}, Task()), InputError);
    EXPECT_THROW(kmeans(points, {.clusters = 2, .starts = 0}, Task()), InputError);
    EXPECT_THROW(kmeansSweep(points, 3, 2, {}, Task()), InputError);
    points.row(2)[1] = std::numeric_limits<float>::quiet_NaN();
    EXPECT_THROW(kmeans(points, {.clusters = 2}, Task()), InputError);
}

TEST(KMeans, ReportsProgressAndCanBeCancelled) {
    const Points points = blobs(100, 3, 3, 2, Seed{5});
    std::vector<double> shares;
    Task task(1, [&](double share) { shares.push_back(share); });
    kmeansSweep(points, 2, 5, {.starts = 3}, task);
    EXPECT_LT(shares.front(), 0.1);
    EXPECT_NEAR(shares.back(), 1, 1e-9);

    task.cancel();
    EXPECT_THROW(kmeans(points, {}, task), Cancelled);
}

}  // namespace cellproof
