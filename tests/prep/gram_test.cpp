#include "prep/gram.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "support/examples.hpp"

namespace cellproof {

TEST(Gram, EveryFormEqualsTheDenseProductOnAnyThreads) {
    Rows rows = groupedCounts(2200, 330, 3, Seed{1});
    rows[7][3] = 0.25;
    rows[8][3] = 7000;
    const CountMatrix counts = countsFrom(rows);
    const Features features = selectFeatures(counts, {.genes = 300}, Task());
    const LoggedCounts logged(counts, features);
    Random random(Seed{2});
    std::vector<double> vector(features.count());
    for (double& value : vector) value = random.uniform();

    std::vector<double> expected(vector.size());
    for (int cell = 0; cell < counts.cells(); ++cell) {
        const auto value = [&](int i) { return std::log1p(rows[cell][features.genes[i]] * features.cellFactor[cell]); };
        double score = 0;
        for (int i = 0; i < vector.size(); ++i) score += value(i) * vector[i];
        for (int i = 0; i < vector.size(); ++i) expected[i] += value(i) * score;
    }

    const std::vector<double> byMatrix = explicitGram(logged, Task(1))(vector);
    const std::vector<double> byPass = implicitGram(logged, 0, Task(1))(vector);
    for (int i = 0; i < vector.size(); ++i) {
        EXPECT_NEAR(byMatrix[i] / expected[i], 1, 1e-6);
        EXPECT_NEAR(byPass[i] / expected[i], 1, 1e-6);
    }
    EXPECT_EQ(explicitGram(logged, Task(3))(vector), byMatrix);
    for (const int cached : {5, logged.blocks()}) EXPECT_EQ(implicitGram(logged, cached, Task(3))(vector), byPass);
}

}  // namespace cellproof
