#pragma once

#include <array>

#include "markers/gene_set_score.hpp"

namespace cellproof {

enum class Phase { g1, s, g2m };

struct CellCycle {
    std::array<std::vector<float>, 2> scores;  // Of S and of G2/M, as `geneSetScore` gives them.
    std::vector<Phase> phases;
};

struct ScoredSet {
    std::vector<int> genes, controls;
};

/// A cell is in the phase of its higher score, if that is two standard errors above 0. Any score above 0, as in Scanpy,
/// would put most cells of a resting tissue into S or G2/M.
CellCycle cellCycle(const CountMatrix& counts, std::span<const double> totals, const std::array<ScoredSet, 2>& sets,
                    const Task& task);

}  // namespace cellproof
