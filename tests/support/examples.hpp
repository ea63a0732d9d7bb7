#pragma once

#include <string>
#include <vector>

#include "base/points.hpp"
#include "base/random.hpp"
#include "matrix/count_matrix.hpp"

namespace cellproof {

using Rows = std::vector<std::vector<float>>;

Points pointsFrom(const Rows& rows);
CountMatrix countsFrom(const Rows& rows);
Rows rowsOf(const CountMatrix& counts);

/// Point i is drawn around centre i % groups with standard deviation 1; centres have `spread`.
Points blobs(int count, int dimensions, int groups, double spread, Seed seed);

/// Sparse counts in which cell i follows the expression profile i % groups, at varying depth.
Rows groupedCounts(int cells, int genes, int groups, Seed seed);

std::string projectPath(const std::string& relative);

}  // namespace cellproof
