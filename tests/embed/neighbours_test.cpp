#include "embed/neighbours.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>

#include "base/error.hpp"
#include "embed/fuzzy_graph.hpp"
#include "support/examples.hpp"
#include "support/reference.hpp"

namespace cellproof {
namespace {

Neighbours naiveNeighbours(const Points& points, int k) {
    Neighbours found(points.count(), k);
    for (int point = 0; point < points.count(); ++point) {
        std::vector<Neighbour> all;
        for (int other = 0; other < points.count(); ++other) {
            const float squared = squaredDistance(points.row(point), points.row(other), points.stride());
            if (other != point) all.push_back({squared, other});
        }
        std::partial_sort(all.begin(), all.begin() + k, all.end());
        std::copy_n(all.begin(), k, found.of(point).begin());
    }
    return found;
}

void expectWellFormed(const Points& points, const Neighbours& found) {
    for (int point = 0; point < points.count(); ++point) {
        std::set<int> different{point};
        for (const auto [squared, other] : found.of(point)) {
            ASSERT_TRUE(different.insert(other).second);
            ASSERT_EQ(squared, squaredDistance(points.row(point), points.row(other), points.stride()));
        }
        ASSERT_TRUE(std::is_sorted(found.of(point).begin(), found.of(point).end()));
    }
}

}  // namespace

TEST(Neighbours, ExactSearchEqualsTheNaiveOne) {
    for (const int count : {2, 3, 15, 131, 300}) {
        const Points points = blobs(count, 1 + count % 11, 3, 2, {1});
        EXPECT_EQ(nearestNeighbours(points, {}, Task(3)), naiveNeighbours(points, std::min(14, count - 1))) << count;
    }
    EXPECT_EQ(nearestNeighbours(Points(1, 2), {}, Task()).k, 0);
}

TEST(Neighbours, ApproximateSearchFindsNearlyAllOnAnyThreads) {
    const Points points = blobs(2500, 40, 2, 1, {2});
    for (const int k : {3, 14, 60}) {
        const Neighbours found = nearestNeighbours(points, {.k = k, .exactUpTo = 0}, Task(3));
        const Neighbours truth = nearestNeighbours(points, {.k = k}, Task(2));
        expectWellFormed(points, found);
        double hits = 0;
        for (int point = 0; point < points.count(); ++point) {
            for (const Neighbour& neighbour : found.of(point)) hits += neighbour <= truth.of(point).back();
        }
        EXPECT_FALSE(found.exact);
        EXPECT_GE(hits / truth.lists.size(), 0.96);
        EXPECT_NEAR(found.recall, hits / truth.lists.size(), 0.02);
        EXPECT_EQ(nearestNeighbours(points, {.k = k, .exactUpTo = 0}, Task(1)), found);
    }
}

TEST(Neighbours, ApproximateSearchCopesWithCopiesAndFewPoints) {
    for (const Points& points : {Points(500, 3), blobs(3, 2, 1, 1, {3}), blobs(64, 2, 1, 1, {3})}) {
        const Neighbours found = nearestNeighbours(points, {.exactUpTo = 0}, Task(2));
        expectWellFormed(points, found);
        EXPECT_EQ(found.recall, 1);
    }
}

TEST(Neighbours, CanBeCancelled) {
    Task task(2);
    task.cancel();
    EXPECT_THROW(nearestNeighbours(blobs(500, 4, 2, 1, {4}), {.exactUpTo = 0}, task), Cancelled);
}

TEST(FuzzyGraph, MatchesUmapLearnOnAnyThreads) {
    const Reference reference("neighbour_map");
    const Neighbours neighbours = nearestNeighbours(reference.points("points"), {}, Task());
    const Graph graph = fuzzyGraph(neighbours, Task());
    EXPECT_EQ(graph.edges.size(), reference.number("edges"));
    for (int node = 0; node < reference.size("rows"); ++node) {
        const std::string row = "rows/" + std::to_string(node);
        std::vector<int> nearest, to;
        for (const Neighbour& neighbour : neighbours.of(node)) nearest.push_back(neighbour.point);
        for (const Edge& edge : graph.edgesOf(node)) to.push_back(edge.to);
        EXPECT_EQ(nearest, reference.integers(row + "/nearest"));
        ASSERT_EQ(to, reference.integers(row + "/to"));
        const std::vector<double> weights = reference.numbers(row + "/weights");
        for (int i = 0; i < to.size(); ++i) EXPECT_NEAR(graph.edgesOf(node)[i].weight, weights[i], 1e-4);
    }
    const Neighbours many = nearestNeighbours(blobs(2500, 3, 2, 1, {5}), {}, Task(2));
    EXPECT_EQ(fuzzyGraph(many, Task(3)), fuzzyGraph(many, Task()));
}

TEST(FuzzyGraph, IsSymmetricWithPositiveWeightsAmongCopies) {
    std::vector<int> copies;
    for (int point = 0; point < 20; ++point) copies.insert(copies.end(), point + 1, point);
    const Graph graph = fuzzyGraph(nearestNeighbours(blobs(20, 3, 2, 5, {6}).select(copies), {}, Task()), Task());
    ASSERT_EQ(graph.nodes(), copies.size());
    for (int node = 0; node < graph.nodes(); ++node) {
        EXPECT_FALSE(graph.edgesOf(node).empty());
        for (const auto [to, weight] : graph.edgesOf(node)) {
            EXPECT_TRUE(to != node && weight > 0 && weight <= 1);
            EXPECT_EQ(std::ranges::count(graph.edgesOf(to), Edge{node, weight}), 1);
        }
    }
}

}  // namespace cellproof
