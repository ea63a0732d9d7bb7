#pragma once

#include <array>

#include "figure/gene_grid.hpp"
#include "figure/keys.hpp"

namespace cellproof {

struct Violin {
    int cells = 0;
    double mean = 0;
    std::array<double, 5> quartiles{};  // From the least value to the greatest.
    std::vector<double> density;        // At even steps over that range, up to 1. Empty if it has no width.
};

/// Each gene has an axis of its own.
struct Violins {
    GeneGrid grid;
    std::string unit;
    SwatchKey levels;                          // Those that each group is split by, if any.
    std::vector<std::vector<Violin>> spreads;  // For each gene, by group and then by level.

    /// Few genes get long axes, with their quartiles.
    bool roomy() const { return grid.genes.size() <= 4; }
};

Figure violinsFigure(Violins plot);

}  // namespace cellproof
