#include "refine/dying_cells.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "base/select.hpp"
#include "prep/quality_limits.hpp"
#include "prep/quantile.hpp"
#include "refine/similar_cells.hpp"

namespace cellproof {
namespace {

constexpr int cellsForSpread = 500;
constexpr double outlyingDeviations = 3;
constexpr double debrisDepth = 1.0 / 3;  // As for the flag "low depth".
constexpr double leakedDepth = 0.5;

template <typename ValueOf>
double medianAmong(std::span<const int> cells, ValueOf valueOf) {
    std::vector<double> values;
    for (const int cell : cells) values.push_back(valueOf(cell));
    return median(std::move(values));
}

template <typename Test>
std::vector<int> cellsWhere(std::span<const int> cells, Test test) {
    std::vector<int> found;
    std::ranges::copy_if(cells, std::back_inserter(found), test);
    return found;
}

}  // namespace

LimitExceptions judgeAmongSimilarCells(const CountMatrix& counts, const CellMeasures& measures,
                                       std::span<const int> cells, std::span<const int> mitochondrialGenes,
                                       const DyingOptions& options, const Task& task) {
    const auto shareOf = [&](int cell) { return measures.mitochondrialPercent[cell]; };
    const auto nuclearOf = [&](int cell) { return measures.total[cell] * (1 - shareOf(cell) / 100); };
    // Leaking multiplies the odds, whatever they were. Half a percent keeps them finite.
    const auto logOddsOf = [&](int cell) { return std::log((shareOf(cell) + 0.5) / (100.5 - shareOf(cell))); };

    const SimilarCellOptions similarity;
    const std::vector<int> filled = cellsWhere(cells, [&](int cell) { return nuclearOf(cell) > 0; });
    std::vector<int> asked = cellsWhere(filled, [&](int cell) { return shareOf(cell) > lowestMitochondrialLimit; });
    const std::size_t doubted = asked.size();
    // Fewer cells can neither sway a median of similar cells nor raise the limit.
    if (std::ssize(asked) <= similarity.k / 2 || std::ssize(filled) <= 2 * similarity.k) return {};

    Random random(options.seed);
    const auto drawn = [&](int count) { return selectFrom(filled, random.sample(std::ssize(filled), count)); };
    const std::vector<int> reference = drawn(options.referenceCells);
    std::ranges::copy(drawn(cellsForSpread), std::back_inserter(asked));
    const auto similar = similarCells(counts, asked, reference, mitochondrialGenes, similarity, task);
    if (similar.empty()) return {};

    const auto excessOf = [&](std::size_t i) { return logOddsOf(asked[i]) - medianAmong(similar[i], logOddsOf); };
    std::vector<double> departures;
    for (std::size_t i = doubted; i < asked.size(); ++i) departures.push_back(std::abs(excessOf(i)));
    const double mostExcess = outlyingDeviations * deviationsPerMad * median(std::move(departures));
    const double usualNuclear =
        medianAmong(cellsWhere(filled, [&](int cell) { return shareOf(cell) <= options.limit; }), nuclearOf);

    LimitExceptions exceptions;
    for (std::size_t i = 0; i < doubted; ++i) {
        const int cell = asked[i];
        const bool outlying = excessOf(i) > mostExcess;
        const double typeNuclear = medianAmong(similar[i], nuclearOf);
        if (shareOf(cell) <= options.limit) {
            if (outlying && nuclearOf(cell) < leakedDepth * typeNuclear) exceptions.dying.push_back(cell);
            continue;
        }
        const bool richType = medianAmong(similar[i], shareOf) > options.limit / 2;
        const bool whole = typeNuclear >= debrisDepth * usualNuclear && nuclearOf(cell) >= debrisDepth * typeNuclear;
        if (richType && whole && !outlying) exceptions.healthy.push_back(cell);
    }
    return exceptions;
}

}  // namespace cellproof
