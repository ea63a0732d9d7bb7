#include "io/value_kind.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numbers>
#include <numeric>

#include "base/text.hpp"

namespace cellproof {
namespace {

// log2 of a million, which no logged value per million exceeds.
constexpr float largestLogged = 20;
constexpr std::array logBases{std::numbers::e, 2.0, 10.0};
constexpr double notLogged = 0;

using SortedCells = std::span<const std::vector<float>>;

double unlogged(double value, double base) {
    return base == notLogged ? value : std::pow(base, value) - 1;
}

double totalOf(const std::vector<float>& cell, double base) {
    return std::transform_reduce(cell.begin(), cell.end(), 0.0, std::plus(),
                                 [&](double value) { return unlogged(value, base); });
}

/// Whether all cells reach one total, which is the mark of normalisation.
bool haveOneTotal(SortedCells cells, double base) {
    std::vector<double> totals;
    for (const std::vector<float>& cell : cells) totals.push_back(totalOf(cell, base));
    return totals.size() >= 5 && std::ranges::max(totals) < 1.03 * std::ranges::min(totals);
}

/// A cell's smallest values stand for 0, 1, 2, 3… counts, so once the right logarithm is undone they are whole steps
/// apart, whatever the size factor and the pseudocount. Returns by how much of a step the median cell misses that.
double missOfWholeSteps(SortedCells cells, int genes, double base) {
    constexpr std::size_t fewestLevels = 4;
    constexpr std::size_t mostLevels = 6;
    constexpr double worst = 0.5;
    std::vector<double> misses;
    for (const std::vector<float>& cell : cells) {
        std::vector<float> levels(std::ssize(cell) < genes ? 1 : 0);
        std::ranges::unique_copy(cell, std::back_inserter(levels));
        if (levels.size() < fewestLevels) continue;
        levels.resize(std::min(levels.size(), mostLevels));
        const double origin = unlogged(levels[0], base);
        const double step = unlogged(levels[1], base) - origin;
        double miss = 0;
        double previous = 1;
        for (const float level : std::span(levels).subspan(2)) {
            const double steps = (unlogged(level, base) - origin) / step;
            miss += std::round(steps) > previous ? std::abs(steps - std::round(steps)) : worst;
            previous = std::round(steps);
        }
        misses.push_back(miss / static_cast<double>(levels.size() - 2));
    }
    std::ranges::sort(misses);
    return misses.empty() ? worst : misses[misses.size() / 2];
}

/// As `missOfWholeSteps`, for counts that a correction has blurred. Most of a cell's values stand for 1, and the next
/// ones gather at 2, 3 and 4 times that.
double missOfBlurredSteps(SortedCells cells, double base) {
    constexpr std::size_t fewestValues = 200;
    std::vector<double> misses;
    for (const std::vector<float>& cell : cells) {
        const double one = unlogged(cell[cell.size() / 3], base);
        for (const float value : cell) {
            const double steps = unlogged(value, base) / one;
            if (steps > 1.5 && steps < 4.5) misses.push_back(std::abs(steps - std::round(steps)));
        }
    }
    std::ranges::sort(misses);
    return misses.size() < fewestValues ? 0.5 : misses[misses.size() / 2];
}

/// The base, or `notLogged`, under which the values miss whole steps least. Chance misses them by a quarter.
std::optional<double> baseOfLeastMiss(bool mayBeLogged, const std::function<double(double base)>& missUnder) {
    double least = 0.1;
    std::optional<double> best;
    for (const double base : {notLogged, logBases[0], logBases[1], logBases[2]}) {
        if (base != notLogged && !mayBeLogged) break;
        if (const double miss = missUnder(base); miss < least) {
            least = miss;
            best = base;
        }
    }
    return best;
}

double spreadOfLogs(SortedCells cells, const std::function<double(const std::vector<float>&)>& measure) {
    double sum = 0;
    double squares = 0;
    for (const std::vector<float>& cell : cells) {
        const double value = std::log(measure(cell));
        sum += value;
        squares += value * value;
    }
    const auto count = static_cast<double>(cells.size());
    return std::sqrt(std::max(0.0, squares - sum * sum / count) / count);
}

/// Dividing by depth moves the differences between cells from their totals into the value of one count.
bool totalsKeepDepth(SortedCells cells) {
    return spreadOfLogs(cells, [](const auto& cell) { return totalOf(cell, notLogged); }) >
           2 * spreadOfLogs(cells, [](const auto& cell) { return cell[0]; });
}

/// Most counts are 1, and a correction takes a little off them in deep and shallow cells alike. Normalisation would
/// move them above 1 in the shallow ones.
bool pileUpAtOne(SortedCells cells) {
    const auto piled = std::ranges::count_if(cells, [](const std::vector<float>& cell) {
        const auto between = [&](float low, float high) {
            return std::ranges::upper_bound(cell, high) - std::ranges::upper_bound(cell, low);
        };
        const auto ones = between(0.5F, 1.1F);
        return 6 * ones >= std::ssize(cell) && ones > 2 * between(1.1F, 1.6F);
    });
    return 5 * piled >= 4 * std::ssize(cells);
}

bool areNearlyWhole(std::span<const float> values) {
    const auto near =
        std::ranges::count_if(values, [](float value) { return std::abs(value - std::round(value)) < 0.15F; });
    return 5 * near >= 4 * std::ssize(values);
}

}  // namespace

ValueKind kindOfValues(std::span<const float> values) {
    if (std::ranges::any_of(values, [](float value) { return value < 0; })) return ValueKind::scaled;
    const auto isWhole = [](float value) { return value == std::round(value); };
    if (std::ranges::all_of(values, isWhole)) return ValueKind::counts;

    // Reads that are shared out among genes leave many counts whole. So does log2(1 + count), for counts of 1 and 3.
    const bool small = std::ranges::max(values) <= largestLogged;
    const bool log2OfCounts = small && std::ranges::all_of(values, [](float value) {
                                  return std::abs(std::log2(std::round(std::exp2(value))) - value) < 0.006F;
                              });
    if (!log2OfCounts && 3 * std::ranges::count_if(values, isWhole) > std::ssize(values)) return ValueKind::counts;
    return small ? ValueKind::logged : ValueKind::normalised;
}

ValueEvidence judgeCells(std::vector<std::vector<float>> cells, int genes, std::vector<float> values) {
    std::erase(cells, std::vector<float>());
    for (std::vector<float>& cell : cells) {
        std::ranges::sort(cell);
        values.insert(values.end(), cell.begin(), cell.end());
    }
    const ValueKind kind = kindOfValues(values);
    const float largest = std::ranges::max(values);
    const auto verdict = [&](ValueKind found, const std::string& reason, std::optional<double> base = std::nullopt) {
        const auto wasWhole = [&](float value) {
            const double count = unlogged(value, *base);
            return std::abs(count - std::round(count)) < 0.01 * count;
        };
        return ValueEvidence{found, base, largest, reason, base && std::ranges::all_of(values, wasWhole)};
    };
    if (kind == ValueKind::scaled) return verdict(kind, "has negative values");
    if (kind == ValueKind::counts) return verdict(kind, "has many whole numbers");

    const bool small = kind == ValueKind::logged;
    const std::optional<double> stepBase =
        baseOfLeastMiss(small, [&](double base) { return missOfWholeSteps(cells, genes, base); });
    if (stepBase && stepBase != notLogged) {
        return verdict(kind, "has values in the steps of 1, 2 and 3 counts once a logarithm is undone", stepBase);
    }
    if (haveOneTotal(cells, notLogged)) {
        return verdict(ValueKind::normalised, "has fractions that add up to the same total in each cell");
    }
    for (const double base : logBases) {
        if (small && haveOneTotal(cells, base))
            return verdict(kind, "has the same total in each cell once a logarithm is undone", base);
    }
    if (stepBase && !totalsKeepDepth(cells)) {
        return verdict(ValueKind::normalised, "has counts that were divided by a size factor for each cell");
    }
    // The cells that were looked at may all be empty droplets.
    if (cells.empty()) std::ranges::sort(cells.emplace_back(values));
    if (stepBase || (pileUpAtOne(cells) && (!small || areNearlyWhole(values)))) {
        return verdict(ValueKind::counts, "has fractions that still follow each cell's depth, as corrected counts do");
    }
    if (small) {
        const auto base = baseOfLeastMiss(true, [&](double tried) { return missOfBlurredSteps(cells, tried); });
        if (base == notLogged) return verdict(ValueKind::normalised, "has values near the steps of 1, 2 and 3 counts");
        if (base)
            return verdict(kind, "has values near the steps of 1, 2 and 3 counts once a logarithm is undone", base);
    }
    const bool isPastBaseE = small && largest > std::log1p(1e6);
    return verdict(kind, "has fractions, and values up to " + decimal(largest, 1) + " among those looked at",
                   isPastBaseE ? std::optional(2.0) : std::nullopt);
}

}  // namespace cellproof
