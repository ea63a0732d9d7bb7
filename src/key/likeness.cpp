#include "key/likeness.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

namespace cellproof {
namespace {

constexpr int fewestCellsPerSubgroup = 3;

struct Nesting {
    int cells = 0;
    int innerGroups = 0;
    bool severalOuter = false;
};

/// Nothing unless each group of `inner` lies within one of `outer`.
std::optional<Nesting> nestingOf(const Annotation& inner, const Annotation& outer) {
    std::vector<int> outerOf(inner.levels.size(), unassigned);
    Nesting nesting;
    int previous = unassigned;
    for (std::size_t cell = 0; cell < inner.levelOf.size(); ++cell) {
        const int small = inner.levelOf[cell], large = outer.levelOf[cell];
        if (small == unassigned || large == unassigned) continue;
        if (outerOf[small] == unassigned) {
            outerOf[small] = large;
            ++nesting.innerGroups;
        }
        if (outerOf[small] != large) return {};
        nesting.severalOuter |= previous != unassigned && previous != large;
        previous = large;
        ++nesting.cells;
    }
    return nesting;
}

/// Whether `column` has the groups of `key` under other names, merges them or splits them, on the cells that both
/// label. A column with a value for every few cells splits any groups by accident, and does not count.
bool givesAway(const Annotation& column, const Annotation& key) {
    if (const auto merged = nestingOf(key, column); merged && merged->severalOuter) return true;
    const auto split = nestingOf(column, key);
    return split && split->cells > 0 && split->cells >= fewestCellsPerSubgroup * split->innerGroups;
}

/// The share of wrong guesses at `guessed` that knowing `known` prevents: Goodman and Kruskal's λ. Each group's first
/// cell is not counted, or small groups would tell anything.
double shareTold(const Annotation& known, const Annotation& guessed) {
    std::vector table(known.levels.size(), std::vector<int>(guessed.levels.size()));
    std::vector<int> sizes(guessed.levels.size());
    for (std::size_t cell = 0; cell < known.levelOf.size(); ++cell) {
        if (known.levelOf[cell] == unassigned || guessed.levelOf[cell] == unassigned) continue;
        ++table[known.levelOf[cell]][guessed.levelOf[cell]];
        ++sizes[guessed.levelOf[cell]];
    }
    int right = 0, asked = 0;
    for (const std::vector<int>& row : table) {
        right += std::max(0, std::ranges::max(row) - 1);
        asked += std::max(0, std::accumulate(row.begin(), row.end(), 0) - 1);
    }
    const int cells = std::accumulate(sizes.begin(), sizes.end(), 0), wrong = cells - std::ranges::max(sizes);
    if (wrong == 0 || cells < fewestCellsPerSubgroup * (cells - asked)) return 0;
    return 1 - (asked - right) / static_cast<double>(asked) * cells / wrong;
}

}  // namespace

double likenessOf(const Annotation& column, const Annotation& key) {
    constexpr std::size_t mostPairsOfLevels = 4'000'000;
    if (&column == &key || givesAway(column, key)) return 1;
    if (column.levels.empty() || column.levels.size() > mostPairsOfLevels / key.levels.size()) return 0;
    return std::max(shareTold(column, key), shareTold(key, column));
}

}  // namespace cellproof
