#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <map>

#include "base/error.hpp"
#include "cluster/agglomerative.hpp"
#include "cluster/birch.hpp"
#include "cluster/dbscan.hpp"
#include "cluster/extend.hpp"
#include "cluster/gaussian_mixture.hpp"
#include "cluster/hdbscan.hpp"
#include "cluster/mean_shift.hpp"
#include "cluster/spanning_tree.hpp"
#include "support/examples.hpp"
#include "support/reference.hpp"

namespace cellproof {
namespace {

/// The adjusted Rand index from its definition, with noise as one more group.
double agreement(const std::vector<int>& a, const std::vector<int>& b) {
    double inA = 0;
    double inB = 0;
    double inBoth = 0;
    for (int i = 0; i < a.size(); ++i) {
        for (int j = 0; j < i; ++j) {
            inA += a[i] == a[j];
            inB += b[i] == b[j];
            inBoth += a[i] == a[j] && b[i] == b[j];
        }
    }
    const double chance = inA * inB / (a.size() * (a.size() - 1.0) / 2);
    return inA + inB == 2 * inBoth ? 1 : (inBoth - chance) / ((inA + inB) / 2 - chance);
}

const Reference& reference() {
    static const Reference loaded("cluster_methods");
    return loaded;
}

struct Example {
    Points points;
    std::string path;

    double number(const std::string& key) const { return reference().number(path + key); }
    int integer(const std::string& key) const { return static_cast<int>(number(key)); }
    Partition partition(const std::string& key = "labels") const {
        return numberBySize(reference().integers(path + key));
    }
};

std::vector<Example> examplesOf(const std::string& method) {
    std::vector<Example> examples;
    for (const std::string name : {"flat/", "deep/"}) {
        for (int i = 0; i < reference().size(name + method); ++i) {
            examples.push_back({reference().points(name + "points"), name + method + "/" + std::to_string(i) + "/"});
        }
    }
    EXPECT_FALSE(examples.empty());
    return examples;
}

/// Whole coordinates, so that there are duplicates and equal distances.
Points onLattice(int count, int dimensions, Seed seed) {
    Points points = blobs(count, dimensions, 4, 4, seed);
    std::for_each(points.row(0), points.row(count), [](float& value) { value = std::round(2 * value); });
    return points;
}

/// Every method with its suggested options.
std::map<std::string, std::function<Partition(const Points&, const Task&)>> methods(int clusters) {
    return {
        {"hdbscan", [](auto& points, auto& task) { return hdbscan(points, suggestHdbscan(points), task); }},
        {"dbscan", [](auto& points, auto& task) { return dbscan(points, suggestDbscan(points, task), task); }},
        {"agglomerative",
         [=](auto& points, auto& task) { return agglomerative(points, suggestAgglomerative(points, clusters), task); }},
        {"birch", [=](auto& points, auto& task) { return birch(points, suggestBirch(points, clusters, task), task); }},
        {"mean shift",
         [=](auto& points, auto& task) { return meanShift(points, suggestMeanShift(points, clusters, task), task); }},
        {"mixture",
         [=](auto& points, auto& task) {
             const GaussianMixtureResult result = gaussianMixture(points, {.clusters = clusters}, task);
             EXPECT_TRUE(std::isfinite(result.logLikelihood));
             return result.partition;
         }},
    };
}

}  // namespace

TEST(Dendrogram, MatchesSciPy) {
    for (const Example& example : examplesOf("linked")) {
        SCOPED_TRACE(example.path);
        const Dendrogram tree = linkPoints(example.points, static_cast<Linkage>(example.integer("linkage")),
                                           static_cast<Distance>(example.integer("distance")), Task());
        EXPECT_EQ(cutDendrogram(tree, 7), example.partition());
        EXPECT_EQ(cutDendrogram(tree, 7, 5), example.partition("labelsOfFive"));
        const std::vector<double> heights = reference().numbers(example.path + "topHeights");
        for (int i = 0; i < 3; ++i) EXPECT_NEAR(tree[tree.size() - 3 + i].height / heights[i], 1, 1e-4);
    }
    EXPECT_EQ(leafOrder(linkPoints(reference().points("deep/points"), Linkage::average, Distance::euclidean, Task())),
              reference().integers("deep/leaves"));
}

TEST(Dendrogram, PutsConstantRowsAtCorrelationDistanceOne) {
    const Points points = pointsFrom({{1, 2, 3}, {0.1F, 0.1F, 0.1F}, {2, 4, 6}, {0.1F, 0.1F, 0.1F}});
    const Dendrogram tree = linkPoints(points, Linkage::average, Distance::correlation, Task());
    EXPECT_EQ(tree[0], (Merge{0, 2, 0, 2}));
    EXPECT_EQ(tree[1].height, 1);
    EXPECT_EQ(tree[2].height, 1);
}

TEST(Dbscan, MatchesScikitLearn) {
    for (const Example& example : examplesOf("dbscan")) {
        const DbscanOptions options{example.number("radius"), example.integer("minPoints")};
        EXPECT_EQ(dbscan(example.points, options, Task()), example.partition()) << example.path;
    }
}

TEST(Dbscan, CountsThePointItselfAndTheRim) {
    const Points line = pointsFrom({{0}, {1}, {2}, {9}});
    EXPECT_EQ(dbscan(line, {1, 3}, Task()).clusterOf.list(), (std::vector{0, 0, 0, unassigned}));
    EXPECT_EQ(dbscan(line, {1, 4}, Task()).clusters(), 0);
    EXPECT_EQ(dbscan(line, {99, 5}, Task()).clusters(), 0);
}

// Mutual reachability has many ties, and scikit-learn's order of them is arbitrary.
TEST(Hdbscan, MatchesScikitLearn) {
    for (const Example& example : examplesOf("hdbscan")) {
        const Partition found = hdbscan(example.points, {example.integer("size"), example.integer("samples")}, Task());
        EXPECT_GE(agreement(found.clusterOf.list(), example.partition().clusterOf.list()), 0.99) << example.path;
    }
}

TEST(Hdbscan, HasASpanningTreeAsShortAsPrims) {
    for (const int dimensions : {1, 2, 5}) {
        const Points points = onLattice(300, dimensions, Seed{7});
        const auto between = [&](int a, int b) {
            return std::sqrt(squaredDistance(points.row(a), points.row(b), points.stride()));
        };
        std::vector<float> radii;
        for (int a = 0; a < 300; ++a) {
            std::vector<float> distances(300);
            for (int b = 0; b < 300; ++b) distances[b] = between(a, b);
            std::ranges::sort(distances);
            radii.push_back(distances[3]);
        }
        std::map<int, float> outside;
        for (int point = 1; point < 300; ++point) outside[point] = std::numeric_limits<float>::infinity();
        double expected = 0;
        for (int last = 0; !outside.empty(); outside.erase(last)) {
            for (auto& [point, gap] : outside) {
                gap = std::min(gap, std::max({between(last, point), radii[last], radii[point]}));
            }
            last = std::ranges::min_element(outside, {}, [](const auto& entry) { return entry.second; })->first;
            expected += outside[last];
        }
        double length = 0;
        for (const Link& link : reachabilityTree(points, 4, Task())) length += link.height;
        EXPECT_NEAR(length, expected, 1e-6);
    }
}

TEST(Birch, MatchesScikitLearn) {
    for (const Example& example : examplesOf("birch")) {
        const BirchOptions options{7, example.number("threshold"), example.integer("branching")};
        EXPECT_EQ(birch(example.points, options, Task()), example.partition()) << example.path;
    }
}

TEST(MeanShift, MatchesScikitLearn) {
    for (const Example& example : examplesOf("meanShift")) {
        EXPECT_EQ(meanShift(example.points, {example.number("bandwidth")}, Task()), example.partition())
            << example.path;
    }
}

TEST(GaussianMixture, IsAsLikelyAsScikitLearn) {
    for (const Example& example : examplesOf("mixture")) {
        const int clusters = example.integer("clusters");
        const double found = gaussianMixture(example.points, {clusters}, Task()).logLikelihood;
        const double expected = example.number("logLikelihood");
        EXPECT_GE(found, expected - 0.02 * std::abs(expected)) << example.path;
        if (clusters == 1) EXPECT_NEAR(found, expected, 1e-5);
    }
}

TEST(ExtendPartition, FollowsTheNearestSampledPoint) {
    const Points points = pointsFrom({{0}, {1}, {10}, {11}, {12}, {30}, {31}});
    const Partition ofSample = numberBySize(std::vector{0, 1, unassigned});
    EXPECT_EQ(extendPartition(points, std::vector{0, 2, 6}, ofSample, Task()).clusterOf.list(),
              (std::vector{1, 1, 0, 0, 0, unassigned, unassigned}));
}

TEST(ClusterMethods, FindSeparateGroupsWithSuggestedOptions) {
    std::vector<int> groups(600);
    for (int point = 0; point < 600; ++point) groups[point] = point % 5;
    for (const auto& [name, method] : methods(5)) {
        for (const int dimensions : {2, 10}) {
            const Partition found = method(blobs(600, dimensions, 5, 30, Seed{1}), Task());
            EXPECT_GT(agreement(found.clusterOf.list(), groups), 0.85) << name << " in " << dimensions;
        }
    }
}

TEST(ClusterMethods, GiveTheSameOnAnyThreads) {
    const Points points = onLattice(2300, 2, Seed{2});
    const Task three(3);
    for (const auto& [name, method] : methods(6)) EXPECT_EQ(method(points, Task(1)), method(points, three)) << name;
    EXPECT_EQ(gaussianMixture(points, {}, Task(1)), gaussianMixture(points, {}, three));
}

TEST(ClusterMethods, TakeDuplicatesLinesAndFewPoints) {
    Rows line;
    Rows twoPlaces;
    for (int i = 0; i < 80; ++i) {
        line.push_back({1e4F * i, 2e4F * i});
        twoPlaces.push_back({i % 2 * 50.0F, 1});
    }
    for (const auto& [name, method] : methods(2)) {
        for (const Rows& rows : {line, Rows(70, {0.1F, 7}), Rows{{0, 0}, {1, 0}, {5, 5}}, Rows{{1}, {2}}}) {
            EXPECT_EQ(method(pointsFrom(rows), Task()).cells(), rows.size()) << name;
        }
        EXPECT_EQ(method(pointsFrom(twoPlaces), Task()).sizes, (std::vector{40, 40})) << name;
    }
    for (const auto& [name, method] : methods(1)) EXPECT_EQ(method(Points(1, 2), Task()).cells(), 1) << name;
}

TEST(ClusterMethods, RefuseBadInputAndCanBeCancelled) {
    const Points points = blobs(50, 2, 2, 5, Seed{3});
    Points broken = points;
    broken.row(7)[1] = std::numeric_limits<float>::quiet_NaN();
    Task cancelled;
    cancelled.cancel();
    for (const auto& [name, method] : methods(2)) {
        EXPECT_THROW(method(broken, Task()), InputError) << name;
        EXPECT_THROW(method(points, cancelled), Cancelled) << name;
    }
    EXPECT_THROW(dbscan(points, {.radius = 0}, Task()), InputError);
    EXPECT_THROW(hdbscan(points, {.minClusterSize = 1}, Task()), InputError);
    EXPECT_THROW(birch(points, {.branching = 1}, Task()), InputError);
    EXPECT_THROW(linkPoints(points, Linkage::ward, Distance::manhattan, Task()), InputError);
    EXPECT_THROW(agglomerative(Points(mostLinkedPoints + 1, 2), {}, Task()), InputError);
    EXPECT_THROW(meanShift(Points(mostShiftedPoints + 1, 2), {}, Task()), InputError);
}

}  // namespace cellproof
