#include "embed/tsne.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/select.hpp"
#include "embed/correlation_rows.hpp"
#include "support/examples.hpp"
#include "support/reference.hpp"

namespace cellproof {
namespace {

using Table = std::vector<std::vector<double>>;

Table tableOf(int count, const auto& entry) {
    Table table(count, std::vector<double>(count));
    for (int i = 0; i < count; ++i) {
        for (int j = 0; j < count; ++j) table[i][j] = i == j ? 0 : entry(i, j);
    }
    return table;
}

double sumOf(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0);
}

Table squaredDistances(const Points& points) {
    return tableOf(points.count(),
                   [&](int i, int j) { return squaredDistance(points.row(i), points.row(j), points.stride()); });
}

Table correlationDistances(Rows rows) {
    for (auto& row : rows) {
        for (float& value : row) value = std::log1p(value);
        const float mean = std::accumulate(row.begin(), row.end(), 0.f) / row.size();
        for (float& value : row) value -= mean;
    }
    const auto product = [&](int i, int j) {
        return std::inner_product(rows[i].begin(), rows[i].end(), rows[j].begin(), 0.0);
    };
    return tableOf(rows.size(), [&](int i, int j) { return 1 - product(i, j) / sqrt(product(i, i) * product(j, j)); });
}

Table naiveAffinities(const Table& distances, double perplexity) {
    const int count = distances.size();
    Table given = distances;
    for (int i = 0; i < count; ++i) {
        double logPrecision = 0;
        for (int halvings = 0; halvings <= 20; ++halvings) {
            const double step = std::ldexp(2.0, -halvings);
            const double precision = std::exp(logPrecision);
            for (int j = 0; j < count; ++j) given[i][j] = i == j ? 0 : std::exp(-precision * distances[i][j]);
            const double sum = sumOf(given[i]);
            double entropy = 0;
            for (double& p : given[i]) {
                p /= sum;
                if (p > 0) entropy -= p * std::log(p);
            }
            logPrecision += entropy > std::log(perplexity) ? 2 * step : -2 * step;
        }
    }
    return tableOf(count, [&](int i, int j) { return (given[i][j] + given[j][i]) / (2 * count); });
}

std::pair<Table, double> naiveKernel(const std::vector<float>& map) {
    const Table kernel = tableOf(map.size() / 2, [&](int i, int j) {
        return 1 / (1 + std::pow(map[2 * i] - map[2 * j], 2) + std::pow(map[2 * i + 1] - map[2 * j + 1], 2));
    });
    double total = 0;
    for (const auto& row : kernel) total += sumOf(row);
    return {kernel, total};
}

double naiveDivergence(const Table& p, const std::vector<float>& map) {
    const auto [kernel, total] = naiveKernel(map);
    double sum = 0;
    for (std::size_t i = 0; i < p.size(); ++i) {
        for (std::size_t j = 0; j < p.size(); ++j) {
            if (p[i][j] > 0) sum += p[i][j] * std::log(p[i][j] * total / kernel[i][j]);
        }
    }
    return sum;
}

LoggedRows logged(const CountMatrix& counts) {
    return {counts.cells(), counts.genes(), [rows = rowsOf(counts)](int index) {
                constexpr int size = LoggedCounts::cellsPerBlock;
                LoggedBlock block;
                for (int cell = index * size; cell < std::min<int>(rows.size(), (index + 1) * size); ++cell) {
                    for (int gene = 0; gene < rows[cell].size(); ++gene) {
                        if (rows[cell][gene] > 0) block.entries.push_back({gene, std::log1p(rows[cell][gene])});
                    }
                    block.starts.push_back(block.entries.size());
                }
                return block;
            }};
}

}  // namespace

TEST(Tsne, DivergesNoMoreThanScikitLearn) {
    const Reference reference("tsne");
    const Points components = reference.points("components");
    const CountMatrix counts = reference.counts("counts");
    for (const bool euclidean : {true, false}) {
        const Points points = euclidean ? components : correlationRows(logged(counts), Task());
        const Table p =
            naiveAffinities(euclidean ? squaredDistances(components) : correlationDistances(rowsOf(counts)), 20);
        for (const bool exact : {true, false}) {
            const auto run = std::string(euclidean ? "euclidean" : "correlation") + (exact ? "_exact" : "_barnes_hut");
            SCOPED_TRACE(run);
            const TsneOptions options{.perplexity = 20, .exactUpTo = exact ? 1000 : 0};
            const Graph graph = tsneAffinities(points, options, Task());
            const Tsne tsne = continueTsne(graph, startTsne(components, {}), 1000, options, Task());
            const double ours = naiveDivergence(p, tsne.positions);
            const double theirs = naiveDivergence(p, asFloats(reference.numbers(run + "/positions")));
            EXPECT_LT(ours, 1.02 * theirs);
            if (!exact) continue;
            EXPECT_NEAR(theirs, reference.number(run + "/divergence"), 1e-3);
            EXPECT_NEAR(tsneDivergence(graph, tsne, options, Task()), ours, 1e-3);
        }
    }
}

TEST(Tsne, GradientMatchesTheNaiveOne) {
    const Points points = blobs(403, 5, 4, 2, {1});
    const Table p = naiveAffinities(squaredDistances(points), 30);
    const Graph graph = tsneAffinities(points, {}, Task());
    for (const float scale : {1.f, 1e4f, 2e5f}) {
        Tsne tsne = startTsne(points, {});
        for (float& value : tsne.positions) value *= scale;
        const auto [kernel, total] = naiveKernel(tsne.positions);
        for (const bool exact : {true, false}) {
            const auto gradient = tsneGradient(graph, tsne, 2, {.exactUpTo = exact ? 1000 : 0}, Task());
            double error = 0;
            double length = 0;
            for (std::size_t at = 0; at < gradient.size(); ++at) {
                double expected = 0;
                for (std::size_t i = at / 2, j = 0; j < p.size(); ++j) {
                    const double offset = tsne.positions[at] - tsne.positions[2 * j + at % 2];
                    expected += 4 * (2 * p[i][j] - kernel[i][j] / total) * kernel[i][j] * offset;
                }
                error += std::pow(gradient[at] - expected, 2);
                length += expected * expected;
            }
            EXPECT_LT(std::sqrt(error / length), exact ? 1e-3 : 0.03) << scale;
        }
    }
}

TEST(Tsne, IsTheSameOnAnyThreadsAndAfterAPause) {
    const Points points = blobs(600, 5, 4, 2, {2});
    for (const int exactUpTo : {0, 1000}) {
        const TsneOptions options{.iterations = 60, .exactUpTo = exactUpTo};
        const Graph graph = tsneAffinities(points, options, Task());
        const Task three(3);
        EXPECT_TRUE(graph == tsneAffinities(points, options, three));
        const Tsne paused = continueTsne(graph, startTsne(points, {}), 13, options, three);
        EXPECT_TRUE(continueTsne(graph, paused, 100, options, three) ==
                    continueTsne(graph, startTsne(points, {}), 60, options, Task()));
    }
}

TEST(Tsne, StaysFiniteForDuplicatesAndConstantCells) {
    for (const int count : {1, 2, 3, 70}) {
        Rows rows;
        for (int cell = 0; cell < count; ++cell) rows.push_back(Rows{{0, 0, 0}, {1, 5, 0}, {2, 2, 2}}[cell % 3]);
        const CountMatrix counts = countsFrom(rows);
        const Points points = correlationRows(logged(counts), Task());
        if (count > 1) EXPECT_NEAR(squaredDistances(points)[0][1], 2, 1e-5);
        for (const int exactUpTo : {0, 1000}) {
            const TsneOptions options{.perplexity = 2, .learningRate = 1e5, .exactUpTo = exactUpTo};
            const Graph graph = tsneAffinities(points, options, Task());
            const Tsne tsne = continueTsne(graph, startTsne(Points(count, 1), {}), 300, options, Task());
            EXPECT_EQ(std::ranges::count_if(tsne.positions, [](float value) { return std::isfinite(value); }),
                      2 * count);
            EXPECT_TRUE(std::isfinite(tsneDivergence(graph, tsne, options, Task())));
        }
    }
}

TEST(Tsne, ProjectionOnAllAxesKeepsCorrelations) {
    const CountMatrix counts = countsFrom(groupedCounts(150, 6, 3, {3}));
    const Points loadings = blobs(6, 6, 6, 1, {4});
    const std::vector<double> scale{1, 2, 0.5, 3, 1, 2};
    const Table full = squaredDistances(correlationRows(logged(counts), Task()));
    const Table projected = squaredDistances(projectedCorrelationRows(logged(counts), loadings, scale, Task(3)));
    for (int cell = 1; cell < counts.cells(); ++cell) EXPECT_NEAR(projected[cell][0], full[cell][0], 1e-3);
}

}  // namespace cellproof
