#pragma once

#include <array>
#include <optional>
#include <vector>

#include "base/task.hpp"
#include "matrix/count_matrix.hpp"

namespace cellproof {

/// Thresholds on values are in log2(CPM + 1), and not negative.
struct IcimOptions {
    bool normalise = true;  // False for values that are normalised already.
    double minPeak = 2;     // A gene must exceed this in some cell of the population.
    int bins = 19;          // Of mean expression, within which dispersions are compared.
    int seeds = 100;        // Of all genes, and again of each list.
    std::vector<std::vector<int>> seedLists;
    std::vector<int> excluded;  // Never seeds, though they may be partners.
    double correlation = 0.5;   // A partner's |r| exceeds this,
    int leaveOut = 2;           // also without this many highest cells of each of the two genes.
    int minPartners = 3;
    double offBelow = 2;  // Positive. The share of cells below it lies strictly between the next two.
    double minOff = 0.3;
    double maxOff = 1;
    int minGenes = 6;
    std::optional<double> maxDistance = 0.2;  // A split is rejected if its two closest cells are farther apart.
    int minCells = 20;                        // A smaller side is not split again.
};

struct IcimPopulation {
    std::optional<int> parent;
    int cells = 0;
    std::vector<int> genes;                 // Ascending. They count only if the population was split.
    std::optional<double> closest;          // The distance of its two closest cells, if there were enough genes.
    std::array<std::vector<int>, 2> sides;  // The cells of each, the larger first. Empty if it was not split.

    bool split() const { return !sides[0].empty(); }

    bool operator==(const IcimPopulation&) const = default;
};

struct IcimResult {
    std::vector<int> genes;                   // Of all splits, ascending.
    std::vector<IcimPopulation> populations;  // Depth first, from all cells, the smaller side first.

    bool operator==(const IcimResult&) const = default;
};

/// Every split compares all pairs of its cells, so callers offer a sample beyond this.
inline constexpr int mostIcimCells = 5000;

/// Iterative clustering for identifying markers (Li, Horns et al. 2017, Cell 171:1206). Needs at least two cells.
IcimResult icim(const CountMatrix& counts, const IcimOptions& options, const Task& task);

}  // namespace cellproof
