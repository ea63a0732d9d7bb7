#pragma once

#include "base/random.hpp"
#include "base/task.hpp"
#include "score/contingency.hpp"

namespace cellproof {

struct PermutationTest {
    double p = 1;  // (1 + the shuffles that score at least as high) / (1 + all shuffles).
    double largest = 0;
};

/// Compares the table's ARI with that of shuffled labels.
PermutationTest permutationTest(const Contingency& table, int permutations, Seed seed, const Task& task);

/// How often a row has the label of the row before it, among the labelled rows.
struct ShuffleCheck {
    double observed = 0;
    double expected = 0;
    bool passed = false;  // Within four standard deviations of a random order.
};

/// Needs two labelled cells.
ShuffleCheck checkShuffle(const Annotation& labels);

}  // namespace cellproof
