#include "cluster/silhouette.hpp"

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "support/examples.hpp"
#include "support/reference.hpp"

namespace cellproof {
namespace {

std::vector<std::optional<double>> silhouettes(const Points& points, const std::vector<int>& sample,
                                               const std::vector<std::vector<int>>& labels, int threads = 1) {
    std::vector<Partition> partitions;
    std::vector<const Partition*> pointers;
    partitions.reserve(labels.size());
    pointers.reserve(labels.size());
    for (const auto& groups : labels) pointers.push_back(&partitions.emplace_back(numberBySize(groups)));
    return meanSilhouettes(points, sample, pointers, Task(threads));
}

}  // namespace

TEST(Silhouette, MatchesScikitLearnTogetherAndAloneOnAnyThreads) {
    const Reference reference("silhouette");
    const Points points = reference.points("points");
    const std::vector<int> sample = reference.integers("sample");
    std::vector<std::vector<int>> labels(reference.size("partitions"));
    for (int i = 0; i < labels.size(); ++i)
        labels[i] = reference.integers("partitions/" + std::to_string(i) + "/labels");

    const auto together = silhouettes(points, sample, labels);
    EXPECT_EQ(silhouettes(points, sample, labels, 3), together);
    for (int i = 0; i < labels.size(); ++i) {
        const double expected = reference.number("partitions/" + std::to_string(i) + "/silhouette");
        EXPECT_NEAR(together[i].value(), expected, 1e-6);
        EXPECT_NEAR(silhouettes(points, sample, {labels[i]})[0].value(), expected, 1e-6);
    }
}

TEST(Silhouette, FollowsTheDefinition) {
    // 0 is 1 from its cluster and 5 from the other, 1 is 1 and 4, and 5 is alone.
    const auto means = silhouettes(pointsFrom({{0}, {1}, {5}, {99}}), {0, 1, 2, 3}, {{0, 0, 1, unassigned}});
    EXPECT_DOUBLE_EQ(means[0].value(), (4.0 / 5 + 3.0 / 4 + 0) / 3);
}

TEST(Silhouette, HasNoValueForOneClusterOrOnlySingletons) {
    const Points points = pointsFrom({{0}, {1}, {5}, {6}});
    const std::vector<std::vector<int>> labels{{0, 0, 0, 1}, {0, 1, 2, 2}, std::vector(4, unassigned)};
    EXPECT_EQ(silhouettes(points, {0, 1, 2}, labels), std::vector<std::optional<double>>(3));
    EXPECT_EQ(silhouettes(points, {}, labels), std::vector<std::optional<double>>(3));
}

TEST(Silhouette, IsZeroForIdenticalPoints) {
    EXPECT_EQ(silhouettes(pointsFrom(Rows(4, {2, 3})), {0, 1, 2, 3}, {{0, 0, 1, 1}})[0], 0.0);
}

}  // namespace cellproof
