#include "prep/logged_counts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace cellproof {

void takeLogarithms(std::span<Entry> row, double factor) {
    // Most counts in a cell are the same few small numbers, so each of their logarithms is taken once.
    constexpr int smallCounts = 64;
    std::array<float, smallCounts> known{};
    const auto logarithm = [&](float count) { return static_cast<float>(std::log1p(count * factor)); };
    for (Entry& entry : row) {
        const int whole = entry.value < smallCounts ? static_cast<int>(entry.value) : 0;
        if (whole > 0 && static_cast<float>(whole) == entry.value) {
            if (known[whole] == 0) known[whole] = logarithm(entry.value);
            entry.value = known[whole];
        } else {
            entry.value = logarithm(entry.value);
        }
    }
}

LoggedCounts::LoggedCounts(const CountMatrix& counts, const Features& features)
    : counts_(counts), features_(features), positionOf_(counts.genes(), -1) {
    for (int position = 0; position < genes(); ++position) positionOf_[features.genes[position]] = position;
}

LoggedBlock LoggedCounts::block(int index) const {
    LoggedBlock block;
    std::vector<Entry> row(genes() + 1);
    for (int cell = index * cellsPerBlock; cell < std::min(cells(), (index + 1) * cellsPerBlock); ++cell) {
        // Every entry is written and the unwanted ones overwritten, because a branch here cannot be predicted.
        Entry* end = row.data();
        counts_.forEachEntry(cell, [&, positionOf = positionOf_.data()](int gene, float count) {
            const int position = positionOf[gene];
            *end = {position, count};
            end += position >= 0;
        });
        takeLogarithms({row.data(), end}, features_.cellFactor[cell]);
        block.entries.insert(block.entries.end(), row.data(), end);
        block.starts.push_back(static_cast<int>(block.entries.size()));
    }
    return block;
}

}  // namespace cellproof
