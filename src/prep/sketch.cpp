#include "prep/sketch.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "base/lists.hpp"
#include "prep/ordered_sum.hpp"

namespace cellproof {
namespace {

constexpr int levelsOfGene = 64;

/// Four levels to a doubling, from a quarter of a normalised count. They are the first bits of the float.
int levelOfValue(float value) {
    constexpr int droppedBits = 21, lowest = std::bit_cast<int>(0.25F) >> droppedBits;
    return std::clamp((std::bit_cast<int>(value) >> droppedBits) - lowest, 0, levelsOfGene - 1);
}

/// Calls `visit` with each non-zero's place in a table of genes × levels. One more row takes the unchosen genes.
class LevelTable {
public:
    LevelTable(const CountMatrix& counts, const Features& features)
        : counts_(counts), features_(features), rowOf_(counts.genes(), features.count() * levelsOfGene) {
        for (int place = 0; place < features.count(); ++place) rowOf_[features.genes[place]] = place * levelsOfGene;
    }

    int size() const { return (features_.count() + 1) * levelsOfGene; }

    void forEachLevel(int cell, auto visit) const {
        const auto factor = static_cast<float>(features_.cellFactor[cell]);
        counts_.forEachEntry(
            cell, [&, rowOf = rowOf_.data()](int gene, float count) { visit(rowOf[gene] + levelOfValue(count * factor)); });
    }

private:
    const CountMatrix& counts_;
    const Features& features_;
    std::vector<int> rowOf_;
};

/// The squared logarithm of how far the cells that reach a level fall short of `common`. The square lets a few very
/// rare levels outweigh the many slightly rare ones that the extremes of a common type have.
std::vector<float> surprisesOfLevels(std::span<const int> cellsAt, double common) {
    std::vector<float> surprises(cellsAt.size());
    for (std::size_t row = 0; row + levelsOfGene < cellsAt.size(); row += levelsOfGene) {
        int reaching = 0;
        for (int level = levelsOfGene - 1; level >= 0; --level) {
            reaching += cellsAt[row + level];
            const double shortfall = std::log(std::max(1.0, common / std::max(1, reaching)));
            surprises[row + level] = static_cast<float>(shortfall * shortfall);
        }
    }
    return surprises;
}

}  // namespace

std::vector<int> sketchCells(const CountMatrix& counts, const Features& features, int size, const Task& task) {
    constexpr int cellsPerRun = 4096;
    constexpr double enoughInSample = 100;
    const int cells = counts.cells(), uniform = size - size / 10;
    std::vector<int> order = allPlaces(cells);
    if (cells <= size) return order;

    const LevelTable table(counts, features);
    const std::vector<int> cellsAt =
        orderedSum<int>(cells, cellsPerRun, table.size(), task.part(0, 0.5), [&](int cell, int* tally) {
            table.forEachLevel(cell, [&](int place) { ++tally[place]; });
        });
    const std::vector<float> ofLevel = surprisesOfLevels(cellsAt, enoughInSample * cells / uniform);
    std::vector<float> ofCell(cells);
    task.part(0.5, 1).forEachBlock(cells, cellsPerRun, [&](int begin, int end, int) {
        for (int cell = std::max(begin, uniform); cell < end; ++cell) {
            float surprise = 0;
            table.forEachLevel(cell, [&](int place) { surprise += ofLevel[place]; });
            ofCell[cell] = surprise;
        }
    });
    std::ranges::nth_element(order.begin() + uniform, order.begin() + size, order.end(), {},
                             [&](int cell) { return std::pair(-ofCell[cell], cell); });
    std::sort(order.begin() + uniform, order.begin() + size);
    return {order.begin(), order.begin() + size};
}

}  // namespace cellproof
