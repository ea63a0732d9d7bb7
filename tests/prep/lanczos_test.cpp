#include "prep/lanczos.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <vector>

namespace cellproof {
namespace {

/// A diagonal matrix is no easier than another, because the search starts from a random vector.
void expectLargestOfDiagonal(const std::vector<double>& diagonal, int wanted) {
    const auto product = [&](std::span<const double> vector) {
        std::vector<double> result(vector.size());
        std::ranges::transform(vector, diagonal, result.begin(), std::multiplies());
        return result;
    };
    std::vector<double> expected = diagonal;
    std::ranges::sort(expected, std::greater());
    expected.resize(wanted);
    std::erase(expected, 0);

    const LanczosOptions options{static_cast<int>(diagonal.size()), wanted, 1e-12 * expected.front()};
    const std::vector<Eigenpair> pairs = largestEigenpairs(product, options, Task());
    ASSERT_EQ(pairs.size(), expected.size());
    for (int i = 0; i < pairs.size(); ++i) {
        EXPECT_NEAR(pairs[i].value / expected[i], 1, 1e-7) << i;
        const std::vector<double> image = product(pairs[i].vector);
        for (int j = 0; j < pairs.size(); ++j) {
            const double overlap = std::inner_product(image.begin(), image.end(), pairs[j].vector.begin(), 0.0);
            EXPECT_NEAR(overlap / expected[i], i == j, 1e-7);
        }
    }
}

std::vector<double> evenlySpread(int size, double largest) {
    std::vector<double> values(size);
    for (int i = 0; i < size; ++i) values[i] = largest * (i + 1) / size;
    return values;
}

}  // namespace

TEST(Lanczos, SeparatesCloseEigenvaluesAtAnyScale) {
    for (const double scale : {1e-9, 1.0, 1e9}) expectLargestOfDiagonal(evenlySpread(400, scale), 10);
}

TEST(Lanczos, FindsAllEigenvaluesOfASmallMatrix) {
    for (const int size : {1, 2, 3, 25}) expectLargestOfDiagonal(evenlySpread(size, 1), size);
}

TEST(Lanczos, StopsAtTheRank) {
    std::vector<double> diagonal = evenlySpread(4, 1);
    diagonal.resize(200);
    expectLargestOfDiagonal(diagonal, 10);
}

TEST(Lanczos, FindsEachCopyOfARepeatedEigenvalue) {
    std::vector<double> diagonal(200, 1);
    std::fill_n(diagonal.begin(), 6, 5);
    expectLargestOfDiagonal(diagonal, 10);

    diagonal = evenlySpread(400, 1);
    diagonal.insert(diagonal.end(), 3, 2);
    expectLargestOfDiagonal(diagonal, 10);
}

}  // namespace cellproof
