#pragma once

#include <vector>

#include "base/task.hpp"
#include "matrix/count_matrix.hpp"

namespace cellproof {

/// "At least `atLeast` of `genes` are above `above`", in log2(CPM + 1).
struct Gate {
    std::vector<int> genes;
    int atLeast = 1;
    double above = 4;  // Not negative.
};

/// For each cell, 1 if it meets the gate. `normalise` is false for values that are normalised already.
std::vector<char> meetGate(const CountMatrix& counts, const Gate& gate, bool normalise, const Task& task);

}  // namespace cellproof
