#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/task.hpp"

namespace cellproof {

/// Multiplies a vector by a symmetric matrix that has no negative eigenvalue.
using SymmetricProduct = std::function<std::vector<double>(std::span<const double>)>;

struct Eigenpair {
    double value = 0;
    std::vector<double> vector;  // Of unit length, with its largest element positive.
};

struct LanczosOptions {
    int size = 0;      // Of the matrix.
    int wanted = 0;    // From 1 to `size`.
    double noise = 0;  // The rounding error of a product. Eigenvalues up to this count as zero.
};

/// About how many products it takes to find this many eigenpairs of real data.
constexpr int typicalLanczosSteps(int wanted) {
    return 4 * wanted + 40;
}

/// The largest non-zero eigenvalues, descending, by the method of Lanczos (1950) with full reorthogonalisation.
std::vector<Eigenpair> largestEigenpairs(const SymmetricProduct& product, const LanczosOptions& options,
                                         const Task& task);

}  // namespace cellproof
