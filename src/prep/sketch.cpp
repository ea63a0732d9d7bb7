#include "prep/sketch.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <queue>

#include "base/lists.hpp"
#include "base/select.hpp"

namespace cellproof {
namespace {

constexpr int levelsOfGene = 64, levelsOfDoubling = 4;
constexpr int cellsTalliedTogether = 1024;

/// Four levels to a doubling of the gene's share of the cell, from 2⁻¹⁶. They are the first bits of the float.
int levelOfShare(float share) {
    constexpr int droppedBits = 21, lowest = std::bit_cast<int>(0x1p-16F) >> droppedBits;
    return std::clamp((std::bit_cast<int>(share) >> droppedBits) - lowest, 0, levelsOfGene - 1);
}

/// Calls `visit(place, count)` with each non-zero's place in a table of genes × levels. It is a function of its own,
/// because one that is running is not replaced by its optimised version.
[[gnu::noinline]] void forEachLevel(const CountMatrix& counts, std::span<const double> totals, int cell, auto visit) {
    const auto oneCount = static_cast<float>(1 / totals[cell]);
    counts.forEachEntry(
        cell, [&](int gene, float count) { visit(gene * levelsOfGene + levelOfShare(count * oneCount), count); });
}

/// For each gene and level, how many of `cells` have that level or a higher one.
std::vector<int> cellsReaching(const CountMatrix& counts, std::span<const double> totals, std::span<const int> cells,
                               const Task& task) {
    constexpr int mostTables = 4;
    const int count = static_cast<int>(cells.size());
    const int slice = count / std::min(task.threads(), mostTables) + 1;
    std::vector<std::vector<int>> tables(count / slice + 1);
    task.forEachBlock(count, slice, [&](int begin, int end, int) {
        std::vector<int>& table = tables[begin / slice];
        table.resize(counts.genes() * levelsOfGene);
        for (int place = begin; place < end; ++place) {
            if (place % cellsTalliedTogether == 0) task.report(0);
            forEachLevel(counts, totals, cells[place], [tally = table.data()](int at, float) { ++tally[at]; });
        }
    });
    std::vector<int>& reaching = tables[0];
    for (const std::vector<int>& table : std::span(tables).subspan(1))
        std::ranges::transform(table, reaching, reaching.begin(), std::plus());
    for (std::size_t at = reaching.size(); at-- > 0;) {
        if (at % levelsOfGene != 0) reaching[at - 1] += reaching[at];
    }
    return std::move(reaching);
}

/// The squared logarithm of how far the cells that reach a level fall short of `common`. The square lets a few very
/// rare levels outweigh the many slightly rare ones that the extremes of a common type have.
float surpriseOfLevel(int reaching, double common) {
    if (reaching == 0 || reaching >= common) return 0;
    const double shortfall = std::log(common / reaching);
    return static_cast<float>(shortfall * shortfall);
}

struct GeneSurprise {
    int gene = 0;
    float surprise = 0;
};

/// Takes the most surprising of the `candidates` one by one. A gene surprises less with each cell that is taken for it,
/// so that one rare type with many genes does not crowd out the others.
std::vector<int> takeDiverse(std::span<const std::vector<GeneSurprise>> candidates, int wanted, int genes) {
    constexpr float cellsThatExhaust = 300;
    std::vector<float> novelty(genes, 1);
    std::priority_queue<std::pair<float, int>> waiting;
    for (int place = 0; place < std::ssize(candidates); ++place) waiting.emplace(INFINITY, -place);
    std::vector<int> taken;
    while (std::ssize(taken) < wanted) {
        const int place = -waiting.top().second;
        waiting.pop();
        float gain = 0;
        for (const auto [gene, surprise] : candidates[place]) gain += surprise * novelty[gene];
        // Gains only fall, so one that still leads after its update is the best.
        if (!waiting.empty() && gain < waiting.top().first) {
            waiting.emplace(gain, -place);
            continue;
        }
        taken.push_back(place);
        for (const GeneSurprise& own : candidates[place])
            novelty[own.gene] = std::max(0.F, novelty[own.gene] - 1 / cellsThatExhaust);
    }
    return taken;
}

/// Those come first whose rare cells are many and high.
std::vector<int> genesOfRareCells(std::span<const int> allReaching, std::span<const int> rareReaching) {
    constexpr int fewestCells = 20;
    constexpr std::size_t mostGenes = 200;
    std::vector<double> weightOf(allReaching.size() / levelsOfGene);
    for (std::size_t at = 0; at < allReaching.size(); ++at) {
        if (rareReaching[at] < fewestCells || 2 * rareReaching[at] < allReaching[at]) continue;
        double& most = weightOf[at / levelsOfGene];
        most = std::max(most, rareReaching[at] * std::exp2(static_cast<double>(at % levelsOfGene) / levelsOfDoubling));
    }
    std::vector<int> genes = placesSortedBy(weightOf.size(), [&](int gene) { return -weightOf[gene]; });
    std::erase_if(genes, [&](int gene) { return weightOf[gene] == 0; });
    genes.resize(std::min(genes.size(), mostGenes));
    std::ranges::sort(genes);
    return genes;
}

}  // namespace

CellSketch sketchCells(const CountMatrix& counts, std::span<const double> totals, int size, const Task& task) {
    constexpr double enoughInSample = 300;
    const int cells = counts.cells(), uniform = size - size / 10;
    std::vector<int> order = allPlaces(cells);
    const std::vector<int> reaching = cellsReaching(counts, totals, order, task.part(0, 0.5));
    const std::vector<float> ofLevel =
        listFrom(reaching, [&](int count) { return surpriseOfLevel(count, enoughInSample * cells / uniform); });
    std::vector<float> ofCell(cells);
    task.part(0.5, 1).forEachBlock(cells, cellsTalliedTogether, [&](int begin, int end, int) {
        for (int cell = begin; cell < end; ++cell) {
            float surprise = 0;
            // A single count says nothing: every deep cell has those of many rare genes.
            forEachLevel(counts, totals, cell, [&surprise, table = ofLevel.data()](int at, float count) {
                surprise += table[at * static_cast<int>(count > 1)] * static_cast<float>(count > 1);
            });
            ofCell[cell] = surprise;
        }
    });
    constexpr int candidatesForAPlace = 5;
    const auto others = std::span(order).subspan(uniform);
    const auto candidates = others.first(std::min<std::size_t>(others.size(), candidatesForAPlace * (size - uniform)));
    std::ranges::nth_element(others, others.begin() + std::ssize(candidates) - 1, {},
                             [&](int cell) { return std::pair(-ofCell[cell], cell); });
    std::ranges::sort(candidates);
    std::vector<std::vector<GeneSurprise>> surprises(candidates.size());
    task.quiet().forEach(candidates.size(), [&](std::size_t place, int) {
        forEachLevel(counts, totals, candidates[place], [&](int at, float count) {
            if (count > 1 && ofLevel[at] > 0) surprises[place].push_back({at / levelsOfGene, ofLevel[at]});
        });
    });
    std::vector<int> rare =
        listFrom(takeDiverse(surprises, size - uniform, counts.genes()), [&](int place) { return candidates[place]; });
    std::ranges::sort(rare);
    CellSketch sketch{allPlaces(uniform)};
    appendAll(sketch.cells, rare);
    // The uniform sample's own rare cells count too.
    const float least = std::ranges::min(selectFrom(ofCell, rare));
    appendAll(rare, placesWhere(uniform, [&](int cell) { return ofCell[cell] >= least; }));
    sketch.rareGenes = genesOfRareCells(reaching, cellsReaching(counts, totals, rare, task.quiet()));
    return sketch;
}

}  // namespace cellproof
