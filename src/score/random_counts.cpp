#include "score/random_counts.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cellproof {
namespace {

/// Inverts a distribution on [least, most], walking outwards from its mode. `ratio(k)` is P(k + 1) / P(k).
template <typename Ratio>
int drawFromMode(int least, int mode, int most, double chanceOfMode, const Ratio& ratio, Random& random) {
    constexpr double negligible = 1e-18;
    double rest = random.uniform() - chanceOfMode;
    double below = chanceOfMode, above = chanceOfMode;
    for (int step = 1; rest >= 0 && below + above > negligible; ++step) {
        above = mode + step <= most ? above * ratio(mode + step - 1) : 0;
        rest -= above;
        if (rest < 0) return mode + step;
        below = mode - step >= least ? below / ratio(mode - step) : 0;
        rest -= below;
        if (rest < 0) return mode - step;
    }
    return mode;
}

}  // namespace

RandomCounts::RandomCounts(int cells) : logFactorials_(cells + 1) {
    for (int n = 2; n <= cells; ++n) logFactorials_[n] = std::lgamma(n + 1.0);
}

double RandomCounts::hypergeometricChance(int hits, int draws, int marked, int total) const {
    return std::exp(logChoose(marked, hits) + logChoose(total - marked, draws - hits) - logChoose(total, draws));
}

int RandomCounts::hypergeometric(int draws, int marked, int total, Random& random) const {
    const int least = std::max(0, draws + marked - total), most = std::min(draws, marked);
    if (least == most) return least;
    const int mode = std::clamp(static_cast<int>((draws + 1.0) * (marked + 1.0) / (total + 2.0)), least, most);
    const auto ratio = [&](double k) {
        return (marked - k) * (draws - k) / ((k + 1) * (total - marked - draws + k + 1));
    };
    return drawFromMode(least, mode, most, hypergeometricChance(mode, draws, marked, total), ratio, random);
}

int RandomCounts::binomial(int draws, int marked, int total, Random& random) const {
    if (draws == 0 || marked == total) return draws;
    const double share = static_cast<double>(marked) / total;
    const double odds = static_cast<double>(marked) / (total - marked);
    const int mode = std::min(draws, static_cast<int>((draws + 1) * share));
    const double chance = std::exp(logChoose(draws, mode) + mode * std::log(odds) + draws * std::log1p(-share));
    return drawFromMode(0, mode, draws, chance, [&](double k) { return odds * (draws - k) / (k + 1); }, random);
}

Contingency RandomCounts::shuffledTable(std::span<const int> labelSizes, std::vector<int> clusterSizes,
                                        Random& random) const {
    Contingency table(static_cast<int>(labelSizes.size()), static_cast<int>(clusterSizes.size()));
    int unplaced = std::reduce(labelSizes.begin(), labelSizes.end());
    for (int label = 0; label < table.labels(); ++label) {
        int draws = labelSizes[label], places = unplaced;
        for (int cluster = 0; draws > 0; ++cluster) {
            const int count = hypergeometric(draws, clusterSizes[cluster], places, random);
            table.at(label, cluster) = count;
            draws -= count;
            places -= clusterSizes[cluster];
            clusterSizes[cluster] -= count;
        }
        unplaced -= labelSizes[label];
    }
    return table;
}

std::vector<int> RandomCounts::resampled(std::span<const int> sizes, Random& random) const {
    int total = std::reduce(sizes.begin(), sizes.end()), draws = total;
    std::vector<int> counts;
    counts.reserve(sizes.size());
    for (const int size : sizes) {
        counts.push_back(binomial(draws, size, total, random));
        draws -= counts.back();
        total -= size;
    }
    return counts;
}

}  // namespace cellproof
