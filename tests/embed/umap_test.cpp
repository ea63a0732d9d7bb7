#include "embed/umap.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "embed/fuzzy_graph.hpp"
#include "embed/rough_power.hpp"
#include "support/examples.hpp"
#include "support/reference.hpp"

namespace cellproof {
namespace {

Graph graphOf(const Points& points) {
    return fuzzyGraph(nearestNeighbours(points, {}, Task()), Task());
}

Points umapOf(const Points& points, const UmapOptions& options = {}) {
    const Graph graph = graphOf(points);
    const Umap umap = continueUmap(graph, startUmap(graph, points, {}, Task()), options.epochs, options, Task());
    Points map(points.count(), 2);
    for (int point = 0; point < map.count(); ++point) std::copy_n(&umap.positions[2 * point], 2, map.row(point));
    return map;
}

/// 1 if each point's 15 nearest on the map are its nearest in truth (Venna and Kaski 2001).
double trustworthiness(const Points& points, const Points& map) {
    constexpr int k = 15;
    const int count = points.count();
    const Neighbours ranked = nearestNeighbours(points, {.k = count - 1}, Task(2));
    const Neighbours shown = nearestNeighbours(map, {.k = k}, Task());
    double penalty = 0;
    for (int point = 0; point < count; ++point) {
        for (const Neighbour& neighbour : shown.of(point)) {
            const auto list = ranked.of(point);
            const int rank = std::ranges::find(list, neighbour.point, &Neighbour::point) - list.begin() + 1;
            penalty += std::max(0, rank - k);
        }
    }
    return 1 - 2 * penalty / (count * k * (2.0 * count - 3 * k - 1));
}

}  // namespace

TEST(Umap, RoughPowerIsClose) {
    for (const float exponent : {0.7f, 1.334f, 2.f}) {
        for (int step = 0; step < 1000; ++step) {
            const float base = std::pow(10.f, step * 0.016f - 8);
            ASSERT_NEAR(roughPower(splat4(base), splat4(exponent))[0] / std::pow(base, exponent), 1, 0.015);
        }
    }
}

TEST(Umap, CurveMatchesUmapLearn) {
    const Reference reference("neighbour_map");
    for (int i = 0; i < reference.size("curves"); ++i) {
        const std::vector<double> expected = reference.numbers("curves/" + std::to_string(i));
        const UmapCurve curve = umapCurve(expected[0], expected[1]);
        EXPECT_NEAR(curve.a, expected[2], 1e-3);
        EXPECT_NEAR(curve.b, expected[3], 1e-3);
    }
}

TEST(Umap, IsAsTrustworthyAsUmapLearn) {
    const Reference reference("neighbour_map");
    const Points points = reference.points("points");
    Points twoAxes(points.count(), 2);
    for (int point = 0; point < points.count(); ++point) std::copy_n(points.row(point), 2, twoAxes.row(point));
    EXPECT_NEAR(trustworthiness(points, twoAxes), reference.number("trustworthiness_of_two_axes"), 1e-4);
    EXPECT_NEAR(trustworthiness(points, umapOf(points)), reference.number("trustworthiness"), 0.01);
}

TEST(Umap, EndsTheSameWhateverTheThreadsAndPauses) {
    const Points points = blobs(1101, 5, 4, 3, {1});
    const Graph graph = graphOf(points);
    const UmapOptions options{.epochs = 30, .seed = {7}};
    const Umap start = startUmap(graph, points, options.seed, Task());
    const Task threads(3);
    Umap paused = startUmap(graph, points, options.seed, threads);
    for (const int epochs : {1, 12, 100}) paused = continueUmap(graph, paused, epochs, options, threads);
    EXPECT_EQ(paused, continueUmap(graph, start, 30, options, Task()));
    EXPECT_NE(paused, continueUmap(graph, start, 30, {.epochs = 30, .seed = {8}}, Task()));
}

TEST(Umap, KeepsDisconnectedGroupsApart) {
    const Neighbours shown = nearestNeighbours(umapOf(blobs(300, 8, 6, 100, {2})), {.k = 5}, Task());
    for (int point = 0; point < shown.points; ++point) {
        for (const Neighbour& neighbour : shown.of(point)) ASSERT_EQ(neighbour.point % 6, point % 6);
    }
}

TEST(Umap, StaysFiniteOnOddInput) {
    for (const Points& points : {Points(1, 1), Points(40, 3), blobs(3, 1, 1, 1, {3}), blobs(50, 2, 2, 1e6, {4})}) {
        for (const UmapOptions& options : {UmapOptions{}, {0, 0.1}, {0.1, 0.1}, {5, 5}}) {
            const Points map = umapOf(points, options);
            for (int point = 0; point < map.count(); ++point) {
                ASSERT_LT(std::hypot(map.row(point)[0], map.row(point)[1]), 1000);
            }
        }
    }
}

}  // namespace cellproof
