#include "prep/gate.hpp"

#include <gtest/gtest.h>

#include "support/examples.hpp"

namespace cellproof {

TEST(Gate, CountsGenesStrictlyAboveTheThreshold) {
    // log2(15 + 1) is 4. The third cell is ten times as deep, which leaves it 10 per million.
    const CountMatrix counts = countsFrom({{16, 16, 999968}, {16, 15, 999969}, {100, 100, 9999800}, {0, 0, 0}});
    EXPECT_EQ(meetGate(counts, {{0, 1}, 2, 4}, true, Task()), (std::vector<char>{1, 0, 0, 0}));
    EXPECT_EQ(meetGate(counts, {{0, 1}, 1, 4}, true, Task()), (std::vector<char>{1, 1, 0, 0}));
    EXPECT_EQ(meetGate(counts, {{0, 1}, 2, 4}, false, Task()), (std::vector<char>{1, 0, 1, 0}));
}

}  // namespace cellproof
