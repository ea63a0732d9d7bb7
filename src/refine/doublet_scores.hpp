#pragma once

#include <vector>

#include "base/points.hpp"
#include "base/random.hpp"
#include "base/task.hpp"
#include "matrix/count_matrix.hpp"

namespace cellproof {

struct DoubletOptions {
    double expectedRate = 0.05;  // The score of a cell whose neighbours say nothing either way.
    int referenceCells = 2500;   // All cells are compared with a sample of this size, so the time is linear.
    int genes = 2000;
    int components = 30;
    Seed seed;
};

/// Scores between 0 and 1 in the manner of Scrublet (Wolock, Lopez and Klein 2019), but on logged values: random pairs
/// of cells are added up, and a cell scores high if its neighbours are such sums. `counts` is one sample, without empty
/// cells. Gives nothing if the cells do not differ.
std::vector<float> doubletScores(const CountMatrix& counts, const DoubletOptions& options, const Task& task);

/// For each of `cells`, how many of its `k` nearest points of `reference` lie at or past the row `firstSimulated`.
/// `ownRow` is each cell's own row there, which is passed over, or -1.
std::vector<int> simulatedNeighbours(const Points& cells, const Points& reference, std::span<const int> ownRow,
                                     int firstSimulated, int k, const Task& task);

}  // namespace cellproof
