#include "support/examples.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "matrix/count_matrix_builder.hpp"

namespace cellproof {

Points pointsFrom(const Rows& rows) {
    Points points(static_cast<int>(rows.size()), rows.empty() ? 0 : static_cast<int>(rows[0].size()));
    for (int i = 0; i < points.count(); ++i) std::ranges::copy(rows[i], points.row(i));
    return points;
}

CountMatrix countsFrom(const Rows& rows) {
    const int genes = rows.empty() ? 0 : static_cast<int>(rows[0].size());
    CountMatrixBuilder builder(static_cast<int>(rows.size()), genes);
    for (int cell = 0; cell < std::ssize(rows); ++cell) {
        for (int gene = 0; gene < genes; ++gene) builder.add(cell, gene, rows[cell][gene]);
    }
    return std::move(builder).finish();
}

Rows rowsOf(const CountMatrix& counts) {
    Rows rows(counts.cells(), std::vector<float>(counts.genes()));
    for (int cell = 0; cell < counts.cells(); ++cell) {
        counts.forEachEntry(cell, [&](int gene, float value) { rows[cell][gene] = value; });
    }
    return rows;
}

Points blobs(int count, int dimensions, int groups, double spread, Seed seed) {
    Random random(seed);
    std::vector<double> centres(static_cast<std::size_t>(groups) * dimensions);
    for (double& value : centres) value = spread * random.normal();
    Points points(count, dimensions);
    for (int i = 0; i < count; ++i) {
        for (int d = 0; d < dimensions; ++d) {
            points.row(i)[d] = static_cast<float>(centres[i % groups * dimensions + d] + random.normal());
        }
    }
    return points;
}

Rows groupedCounts(int cells, int genes, int groups, Seed seed) {
    Random random(seed);
    Rows means(groups, std::vector<float>(genes));
    for (int gene = 0; gene < genes; ++gene) {
        const double level = std::exp(random.normal() - 0.5);
        for (auto& profile : means) profile[gene] = static_cast<float>(level * (random.uniform() < 0.1 ? 6 : 1));
    }
    Rows rows(cells, std::vector<float>(genes));
    for (int cell = 0; cell < cells; ++cell) {
        const double depth = std::exp(0.3 * random.normal());
        for (int gene = 0; gene < genes; ++gene) {
            // A Poisson count: the arrivals within the mean.
            double time = depth * means[cell % groups][gene];
            while ((time += std::log(1 - random.uniform())) > 0) ++rows[cell][gene];
        }
    }
    return rows;
}

std::string projectPath(const std::string& relative) {
    return PROJECT_FOLDER "/" + relative;
}

}  // namespace cellproof
