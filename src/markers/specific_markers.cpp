#include "markers/specific_markers.hpp"

#include <algorithm>
#include <cmath>

#include "base/lists.hpp"
#include "base/select.hpp"

namespace cellproof {
namespace {

constexpr std::size_t candidateGenes = 200, closestClusters = 2;

/// The rise in mean expression, times the share of the expression that it is. A ribosomal gene is high everywhere, so
/// even a sure rise is little of it.
double meritOfRise(double inside, double outside) {
    return inside > outside ? (inside - outside) * (inside - outside) / inside : 0;
}

template <typename T>
void keepBest(std::vector<std::pair<double, T>>& scored, std::size_t most) {
    std::vector<int> best = allPlaces(scored.size());
    const auto end = best.begin() + static_cast<int>(std::min(scored.size(), most));
    std::ranges::partial_sort(best, end, {}, [&](int place) { return std::pair(-scored[place].first, place); });
    scored = selectFrom(scored, {best.begin(), end});
}

}  // namespace

std::vector<Marker> specificMarkers(const RankSums& test, int cluster, std::size_t most) {
    const auto meanIn = [&](int among, const Marker& marker) {
        return test.tallies[among][marker.gene].expression / static_cast<double>(test.sizes[among]);
    };
    const double outside = std::max(1, test.cells - test.sizes[cluster]);
    std::vector<std::pair<double, Marker>> genes;
    for (const Marker& marker : test.markers(cluster)) {
        if (marker.z > 0)
            genes.emplace_back(
                meritOfRise(meanIn(cluster, marker), test.tallies[cluster][marker.gene].expressionOutside / outside),
                marker);
    }
    keepBest(genes, std::max(most, candidateGenes));

    std::vector<std::pair<double, int>> closest;
    for (int other = 0; other < std::ssize(test.sizes); ++other) {
        if (other == cluster) continue;
        double shared = 0;
        for (const auto& [merit, marker] : genes)
            shared += merit * std::min(1.0, meanIn(other, marker) / meanIn(cluster, marker));
        closest.emplace_back(shared, other);
    }
    keepBest(closest, closestClusters);
    for (auto& [merit, marker] : genes) {
        for (const auto& [shared, other] : closest)
            merit += meritOfRise(meanIn(cluster, marker), meanIn(other, marker)) / static_cast<double>(closest.size());
    }
    keepBest(genes, most);
    std::vector<Marker> best;
    for (const auto& [merit, marker] : genes) best.push_back(marker);
    return best;
}

}  // namespace cellproof
