#pragma once

#include <span>
#include <vector>

#include "matrix/count_matrix.hpp"
#include "prep/features.hpp"

namespace cellproof {

/// Turns each count into ln(1 + count × factor).
void takeLogarithms(std::span<Entry> row, double factor);

/// The non-zeros of some consecutive cells. An entry's gene is its position among the chosen genes.
struct LoggedBlock {
    std::vector<Entry> entries;
    std::vector<int> starts{0};

    int cells() const { return static_cast<int>(starts.size()) - 1; }
    std::span<const Entry> row(int cell) const {
        return {entries.data() + starts[cell], entries.data() + starts[cell + 1]};
    }
};

/// ln(1 + count × cellFactor) on the chosen genes, worked out a block at a time so that no copy need be held.
/// Centring would fill in the zeros, so it is left to the algebra.
class LoggedCounts {
public:
    static constexpr int cellsPerBlock = 128;

    /// Both must outlive the view.
    LoggedCounts(const CountMatrix& counts, const Features& features);

    int cells() const { return counts_.cells(); }
    int genes() const { return features_.count(); }
    int blocks() const { return (cells() + cellsPerBlock - 1) / cellsPerBlock; }

    LoggedBlock block(int index) const;

private:
    const CountMatrix& counts_;
    const Features& features_;
    std::vector<int> positionOf_;  // Negative for a gene that was not chosen.
};

}  // namespace cellproof
