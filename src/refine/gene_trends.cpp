#include "refine/gene_trends.hpp"

#include <algorithm>

#include "markers/expression.hpp"
#include "prep/moments.hpp"

namespace cellproof {
namespace {

/// A gene peaks or dips if it goes further beyond both ends than they are apart.
GeneTrend::Shape shapeOfTrend(std::span<const double> means) {
    const auto [low, high] = std::minmax(means.front(), means.back());
    const double above = std::ranges::max(means) - high, below = low - std::ranges::min(means);
    if (std::max(above, below) > high - low) return above >= below ? GeneTrend::Shape::peaks : GeneTrend::Shape::dips;
    return means.back() > means.front() ? GeneTrend::Shape::rises : GeneTrend::Shape::falls;
}

[[gnu::noinline]] void addExpression(const CountMatrix& counts, int cell, double total, std::span<Moments> sums) {
    counts.forEachEntry(cell, [&](int gene, float count) { sums[gene].add(expressionOf(count / total)); });
}

}  // namespace

std::vector<GeneTrend> geneTrends(const CountMatrix& counts, std::span<const double> totals,
                                  std::span<const int> orderedCells) {
    constexpr int mostStretches = 10, fewestInStretch = 10;
    constexpr double leastExplained = 0.05;
    constexpr double leastChiSquared = 45;  // Chance gives it to one gene in a million, with ten stretches.
    const auto cells = static_cast<int>(orderedCells.size());
    const int stretches = std::min(mostStretches, cells / fewestInStretch);
    if (stretches < 2) return {};
    const auto startOf = [&](int stretch) { return static_cast<int>(std::int64_t{cells} * stretch / stretches); };

    std::vector sums(stretches, std::vector<Moments>(counts.genes()));
    for (int stretch = 0; stretch < stretches; ++stretch) {
        for (const int cell : orderedCells.first(startOf(stretch + 1)).subspan(startOf(stretch)))
            addExpression(counts, cell, totals[cell], sums[stretch]);
    }
    std::vector<GeneTrend> trends;
    std::vector<double> means(stretches);
    for (int gene = 0; gene < counts.genes(); ++gene) {
        Moments all;
        double within = 0;
        for (int stretch = 0; stretch < stretches; ++stretch) {
            const int size = startOf(stretch + 1) - startOf(stretch);
            all += sums[stretch][gene];
            within += sums[stretch][gene].squaredDeviations(size);
            means[stretch] = sums[stretch][gene].mean(size);
        }
        const double variance = all.sampleVariance(cells);
        if (variance == 0 || all.squaredDeviations(cells) - within < leastChiSquared * variance) continue;
        const double explained = 1 - within / (cells - stretches) / variance;
        if (explained < leastExplained) continue;
        const auto peak = static_cast<int>(std::ranges::max_element(means) - means.begin());
        trends.push_back({gene, shapeOfTrend(means), explained, means.front(), means.back(), means[peak],
                          orderedCells[(startOf(peak) + startOf(peak + 1)) / 2]});
    }
    std::ranges::stable_sort(trends, std::greater(), &GeneTrend::explained);
    return trends;
}

}  // namespace cellproof
