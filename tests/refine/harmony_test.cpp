#include "refine/harmony.hpp"

#include <gtest/gtest.h>

#include "cluster/kmeans.hpp"
#include "refine/mixing.hpp"
#include "support/examples.hpp"
#include "support/reference.hpp"

namespace cellproof {
namespace {

/// The last `small` points are a batch of their own.
Partition twoBatches(int count, int small) {
    std::vector<int> batchOf(count);
    std::fill(batchOf.end() - small, batchOf.end(), 1);
    return numberBySize(batchOf);
}

Points withShiftedBatch(Points points, const Partition& batches, float shift) {
    for (int point = 0; point < points.count(); ++point) {
        if (batches.clusterOf[point] == 1) points.row(point)[0] += shift;
    }
    return points;
}

TEST(Harmony, MatchesTheNaiveVersion) {
    const Reference reference("harmony");
    const Points expected = reference.points("corrected");
    const Points found =
        harmonyFrom(reference.points("points"), numberBySize(reference.integers("batches")),
                    reference.points("centres"), {.rounds = static_cast<int>(reference.number("rounds"))}, Task());
    ASSERT_EQ(std::pair(found.count(), found.dimensions()), std::pair(expected.count(), expected.dimensions()));
    for (int point = 0; point < found.count(); ++point) {
        for (int i = 0; i < found.dimensions(); ++i) ASSERT_NEAR(found.row(point)[i], expected.row(point)[i], 2e-3);
    }
}

TEST(Harmony, MixesBatchesAndKeepsGroupsAtAnyThreadCount) {
    const Partition batches = twoBatches(1500, 300);
    const Points clean = blobs(1500, 10, 4, 6, {1}), shifted = withShiftedBatch(clean, batches, 8);
    const Points corrected = harmony(shifted, batches, {}, Task());
    EXPECT_EQ(corrected, harmony(shifted, batches, {}, Task(3)));
    EXPECT_LT(batchMixing(shifted, batches, {}, Task()).score, 0.05);
    EXPECT_GT(batchMixing(corrected, batches, {}, Task()).score, 0.8);  // The ridge leaves a little of the shift.
    const KMeansOptions four{.clusters = 4, .starts = 5};
    EXPECT_EQ(kmeans(corrected, four, Task()).partition, kmeans(clean, four, Task()).partition);
}

TEST(Harmony, KeepsApartBatchesThatShareNoType) {
    const Points points = blobs(1200, 20, 6, 3, {5});
    std::vector<int> batchOf(points.count());
    for (int point = 0; point < points.count(); ++point) batchOf[point] = point % 2;
    const KMeansOptions six{.clusters = 6, .starts = 10};
    EXPECT_EQ(kmeans(harmony(points, numberBySize(batchOf), {}, Task()), six, Task()).partition,
              kmeans(points, six, Task()).partition);
}

TEST(Harmony, LeavesOneBatchAndIdenticalPointsAlone) {
    const Points points = blobs(50, 3, 2, 5, {2});
    EXPECT_EQ(harmony(points, twoBatches(50, 0), {}, Task()), points);
    EXPECT_EQ(harmony(Points(4, 1), twoBatches(4, 2), {.diversity = 5}, Task()), Points(4, 1));
}

TEST(Mixing, RunsFromZeroToOneWhateverTheSizes) {
    const Points points = blobs(1000, 5, 1, 1, {3});
    for (const int small : {500, 50}) {
        const Partition batches = twoBatches(1000, small);
        EXPECT_GT(batchMixing(points, batches, {}, Task()).score, 0.95);
        EXPECT_EQ(batchMixing(withShiftedBatch(points, batches, 50), batches, {}, Task()).score, 0);
    }
}

}  // namespace
}  // namespace cellproof
