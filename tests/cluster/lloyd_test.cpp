#include "cluster/lloyd.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include "support/examples.hpp"
#include "support/reference.hpp"

namespace cellproof {
namespace {

LloydResult assignNaively(const Points& points, const Points& centres) {
    LloydResult result;
    std::vector<float> squared(centres.count());
    for (int point = 0; point < points.count(); ++point) {
        for (int centre = 0; centre < centres.count(); ++centre) {
            squared[centre] = squaredDistance(points.row(point), centres.row(centre), points.stride());
        }
        const auto least = std::ranges::min_element(squared);
        result.centreOf.push_back(least - squared.begin());
        result.inertia += *least;
    }
    return result;
}

void refillNaively(const Points& points, const Points& centres, std::vector<int>& centreOf) {
    for (int centre = 0; centre < centres.count(); ++centre) {
        if (std::ranges::count(centreOf, centre) > 0) continue;
        std::vector<float> squared(points.count());
        for (int point = 0; point < points.count(); ++point) {
            if (std::ranges::count(centreOf, centreOf[point]) < 2) continue;
            squared[point] = squaredDistance(points.row(point), centres.row(centreOf[point]), points.stride());
        }
        if (const auto most = std::ranges::max_element(squared); *most > 0) centreOf[most - squared.begin()] = centre;
    }
}

double moveNaively(const Points& points, const std::vector<int>& centreOf, Points& centres) {
    double movement = 0;
    for (int centre = 0; centre < centres.count(); ++centre) {
        const int size = std::ranges::count(centreOf, centre);
        for (int i = 0; size > 0 && i < points.dimensions(); ++i) {
            double sum = 0;
            for (int point = 0; point < points.count(); ++point) {
                if (centreOf[point] == centre) sum += points.row(point)[i];
            }
            const double before = centres.row(centre)[i];
            centres.row(centre)[i] = static_cast<float>(sum / size);
            movement += std::pow(centres.row(centre)[i] - before, 2);
        }
    }
    return movement;
}

LloydResult naiveLloyd(const Points& points, Points centres, const LloydOptions& options) {
    LloydResult result = assignNaively(points, centres);
    for (int iteration = 1; iteration <= options.maxIterations; ++iteration) {
        std::vector<int> before = result.centreOf;
        refillNaively(points, centres, before);
        const double movement = moveNaively(points, before, centres);
        result = assignNaively(points, centres);
        result.iterations = iteration;
        if (result.centreOf == before || movement <= options.settledMovement) break;
    }
    return result;
}

Points firstRows(const Points& points, int count) {
    std::vector<int> rows(count);
    std::iota(rows.begin(), rows.end(), 0);
    return points.select(rows);
}

void expectNaiveResult(const Points& points, const Points& centres) {
    const LloydOptions options{.maxIterations = 40};
    const LloydResult expected = naiveLloyd(points, centres, options);
    const LloydResult result = lloyd(points, Grid(points), centres, options);
    EXPECT_EQ(result.centreOf, expected.centreOf);
    EXPECT_EQ(result.iterations, expected.iterations);
    EXPECT_DOUBLE_EQ(result.inertia, expected.inertia);
}

template <typename Change>
Points changed(Points points, Change change) {
    for (int point = 0; point < points.count(); ++point) {
        std::transform(points.row(point), points.row(point) + points.dimensions(), points.row(point), change);
    }
    return points;
}

}  // namespace

TEST(Lloyd, EqualsTheNaiveAlgorithm) {
    for (const int dimensions : {1, 2, 3, 8, 15, 50}) {
        for (const int clusters : {1, 2, 3, 7, 20, 33}) {
            SCOPED_TRACE(std::to_string(dimensions) + " dimensions, k = " + std::to_string(clusters));
            const Points points = blobs(701, dimensions, 4, 1.5, Seed{1}.stream(dimensions).stream(clusters));
            expectNaiveResult(points, firstRows(points, clusters));
        }
    }
}

TEST(Lloyd, EqualsTheNaiveAlgorithmOverSeveralBlocks) {
    const Points points = blobs(9001, 6, 3, 2, Seed{2});
    expectNaiveResult(points, firstRows(points, 9));
}

TEST(Lloyd, EqualsTheNaiveAlgorithmWhenAnOutlierMakesTheGridCoarse) {
    for (const int dimensions : {1, 3, 20}) {
        for (const float outlier : {1e2F, 1e3F, 1e4F, 1e7F}) {
            Points points = blobs(900, dimensions, 3, 2, Seed{3});
            points.row(0)[0] = outlier;
            expectNaiveResult(points, firstRows(points, 8));
        }
    }
}

TEST(Lloyd, EqualsTheNaiveAlgorithmWithTiesAndAtAnyScale) {
    const Points base = blobs(800, 3, 3, 1, Seed{4});
    for (const Points& points : {changed(base, [](float value) { return std::round(value); }),
                                 changed(base, [](float value) { return value + 4e6F; }),
                                 changed(base, [](float value) { return value * 1e-12F; }),
                                 changed(base, [](float value) { return value * 1e12F; })}) {
        expectNaiveResult(points, firstRows(points, 12));
    }
}

TEST(Lloyd, GivesAnEmptyClusterTheFurthestPoint) {
    const Points points = pointsFrom({{0}, {1}, {2}, {10}});
    const LloydResult result = lloyd(points, Grid(points), pointsFrom({{1}, {-500}}), {.maxIterations = 10});
    EXPECT_EQ(result.centreOf, (std::vector{0, 0, 0, 1}));
    EXPECT_DOUBLE_EQ(result.inertia, 2);

    const Points many = blobs(300, 4, 3, 3, Seed{5});
    expectNaiveResult(many, many.select(std::vector{0, 0, 0, 1, 1}));
}

TEST(Lloyd, MatchesScikitLearnFromTheSameCentres) {
    const Reference reference("kmeans");
    const Points points = reference.points("points");
    const Grid grid(points);
    for (int i = 0; i < reference.size("runs"); ++i) {
        const std::string run = "runs/" + std::to_string(i) + "/";
        const LloydOptions options{static_cast<int>(reference.number(run + "maxIterations")),
                                   reference.number(run + "tolerance") * grid.meanVariance()};
        const Points centres = firstRows(points, static_cast<int>(reference.number(run + "clusters")));
        const LloydResult result = lloyd(points, grid, centres, options);
        EXPECT_EQ(result.centreOf, reference.integers(run + "labels")) << run;
        EXPECT_NEAR(result.inertia / reference.number(run + "inertia"), 1, 1e-6) << run;
    }
}

}  // namespace cellproof
