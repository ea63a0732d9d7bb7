#include "refine/icim.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <utility>

#include "cluster/dendrogram.hpp"
#include "prep/features.hpp"
#include "refine/icim_search.hpp"

namespace cellproof {
namespace {

/// A population that is still to be examined. Its columns are stretches of its parent's, so values are held once.
struct Pending {
    std::optional<int> parent;
    std::vector<int> cells;
    IcimColumns columns;
};

std::vector<std::vector<CellValue>> loggedColumns(const CountMatrix& counts, bool normalise, const Task& task) {
    const std::vector<double> factors = perMillionFactors(counts, normalise, task);
    std::vector<std::vector<CellValue>> columns(counts.genes());
    forEachGene(counts, task, [&](int gene, std::span<CellValue> column, int) {
        for (auto& [cell, value] : column) value = static_cast<float>(std::log2(1 + value * factors[cell]));
        columns[gene].assign(column.begin(), column.end());
    });
    return columns;
}

Points profilesOf(const Pending& population, const std::vector<int>& genes) {
    Points profiles(static_cast<int>(population.cells.size()), static_cast<int>(genes.size()));
    for (int place = 0; place < profiles.dimensions(); ++place) {
        for (const auto [cell, value] : population.columns[genes[place]]) profiles.row(cell)[place] = value;
    }
    return profiles;
}

/// Rearranges each column into the first side's values and then the second's, and numbers each side's cells afresh.
std::array<Pending, 2> divide(const Pending& whole, int parent, const std::vector<int>& sideOf, const Task& task) {
    constexpr int genesPerItem = 512;
    const int genes = static_cast<int>(whole.columns.size());
    std::array<Pending, 2> sides{Pending{parent, {}, IcimColumns(genes)}, Pending{parent, {}, IcimColumns(genes)}};
    std::vector<int> placeOf(sideOf.size());
    for (std::size_t cell = 0; cell < sideOf.size(); ++cell) {
        std::vector<int>& cells = sides[sideOf[cell]].cells;
        placeOf[cell] = static_cast<int>(cells.size());
        cells.push_back(whole.cells[cell]);
    }
    task.forEachBlock(genes, genesPerItem, [&](int begin, int end, int) {
        std::vector<CellValue> second(sideOf.size());
        for (int gene = begin; gene < end; ++gene) {
            const std::span<CellValue> column = whole.columns[gene];
            std::array<CellValue*, 2> next{column.data(), second.data()};
            for (const auto [cell, value] : column) *next[sideOf[cell]]++ = {placeOf[cell], value};
            std::copy(second.data(), next[1], next[0]);
            sides[0].columns[gene] = column.first(next[0] - column.data());
            sides[1].columns[gene] = column.subspan(next[0] - column.data());
        }
    });
    return sides;
}

}  // namespace

IcimResult icim(const CountMatrix& counts, const IcimOptions& options, const Task& task) {
    const Task quiet = task.quiet();
    std::vector<std::vector<CellValue>> values = loggedColumns(counts, options.normalise, quiet);
    std::vector<Pending> pending{{{}, std::vector<int>(counts.cells()), IcimColumns(values.begin(), values.end())}};
    std::iota(pending[0].cells.begin(), pending[0].cells.end(), 0);

    IcimResult result;
    std::set<int> genes;
    double settledCells = 0;
    while (!pending.empty()) {
        task.report(settledCells / counts.cells());
        const Pending next = std::move(pending.back());
        pending.pop_back();
        const int place = static_cast<int>(result.populations.size()), cells = static_cast<int>(next.cells.size());
        result.populations.push_back({next.parent, cells, searchIcimGenes(next.columns, cells, options, quiet)});
        IcimPopulation& population = result.populations.back();
        settledCells += cells;
        if (std::ssize(population.genes) < options.minGenes) continue;

        const Dendrogram tree =
            linkPoints(profilesOf(next, population.genes), Linkage::average, Distance::correlation, quiet);
        population.closest = tree.front().height;
        if (options.maxDistance && *population.closest > *options.maxDistance) continue;

        genes.insert(population.genes.begin(), population.genes.end());
        std::array<Pending, 2> sides = divide(next, place, cutDendrogram(tree, 2).clusterOf.list(), quiet);
        population.sides = {sides[0].cells, sides[1].cells};
        for (Pending& side : sides) {
            if (std::ssize(side.cells) < std::max(options.minCells, 2)) continue;
            settledCells -= static_cast<double>(side.cells.size());
            pending.push_back(std::move(side));
        }
    }
    result.genes.assign(genes.begin(), genes.end());
    return result;
}

}  // namespace cellproof
