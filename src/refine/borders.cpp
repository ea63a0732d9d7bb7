#include "refine/borders.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace cellproof {
namespace {

struct BorderSide {
    std::vector<int> cells;
    std::vector<double> centre;
    double links = 0;  // Those within it too.
};

constexpr int densitySteps = 20;
using DensityProfile = std::array<double, densitySteps + 1>;

double squaredSpan(const BorderSide& from, const BorderSide& to) {
    return std::transform_reduce(from.centre.begin(), from.centre.end(), to.centre.begin(), 0.0, std::plus(),
                                 [](double a, double b) { return (a - b) * (a - b); });
}

/// About how many cells lie at each step from one centre to the other.
DensityProfile densityBetween(const Points& points, const BorderSide& from, const BorderSide& to) {
    constexpr double blur = 0.08;  // Of the span: narrow enough to leave an empty middle third nearly empty.
    const double span = squaredSpan(from, to);
    DensityProfile profile{};
    for (const BorderSide* side : {&from, &to}) {
        for (const int cell : side->cells) {
            double along = 0;
            for (int i = 0; i < points.dimensions(); ++i)
                along += (points.row(cell)[i] - from.centre[i]) * (to.centre[i] - from.centre[i]);
            const double place = span > 0 ? along / span : 0.5;
            for (int step = 0; step <= densitySteps; ++step) {
                const double offset = (place - 1.0 * step / densitySteps) / blur;
                profile[step] += std::exp(-offset * offset / 2);
            }
        }
    }
    return profile;
}

double deepestValley(const DensityProfile& profile) {
    double deepest = 1;
    for (auto step = profile.begin(); step != profile.end(); ++step) {
        const double peak =
            std::min(*std::max_element(profile.begin(), step + 1), *std::max_element(step, profile.end()));
        if (peak > 0) deepest = std::min(deepest, *step / peak);
    }
    return deepest;
}

Border::Kind kindOfBorder(const DensityProfile& profile) {
    // Two equal bell curves leave a quarter at 4 standard deviations apart, and a twentieth at 5.4.
    constexpr double gradientFrom = 1.0 / 4, thinFrom = 1.0 / 20;
    constexpr double fewestBetween = 3;  // A stray cell or two are no bridge, however small the clusters are.
    const double between = *std::min_element(profile.begin() + densitySteps / 4, profile.end() - densitySteps / 4);
    const double density = deepestValley(profile);
    if (density >= gradientFrom && between >= fewestBetween) return Border::Kind::gradient;
    return density >= thinFrom ? Border::Kind::thin : Border::Kind::gap;
}

std::vector<BorderSide> sidesOfBorders(const Points& points, const Partition& partition) {
    std::vector<BorderSide> sides(partition.clusters(), {.centre = std::vector<double>(points.dimensions())});
    for (int cell = 0; cell < partition.cells(); ++cell) {
        const int cluster = partition.clusterOf[cell];
        if (cluster == unassigned) continue;
        sides[cluster].cells.push_back(cell);
        for (int i = 0; i < points.dimensions(); ++i)
            sides[cluster].centre[i] += points.row(cell)[i] / static_cast<double>(partition.sizes[cluster]);
    }
    return sides;
}

int nearestSide(const std::vector<BorderSide>& sides, int own) {
    int nearest = own == 0 ? 1 : 0;
    for (int other = 0; other < std::ssize(sides); ++other) {
        if (other != own && squaredSpan(sides[own], sides[other]) < squaredSpan(sides[own], sides[nearest]))
            nearest = other;
    }
    return nearest;
}

}  // namespace

std::vector<Border> findBorders(const Points& points, const Graph& graph, const Partition& partition,
                                const Task& task) {
    constexpr double leastShareOfLinks = 0.01;
    if (partition.clusters() < 2) return {};
    std::vector<BorderSide> sides = sidesOfBorders(points, partition);
    std::map<std::pair<int, int>, double> links;
    for (int own = 0; own < partition.clusters(); ++own) {
        for (const int cell : sides[own].cells) {
            for (const auto [to, weight] : graph.edgesOf(cell)) {
                sides[own].links += weight;
                if (partition.clusterOf[to] > own) links[{own, partition.clusterOf[to]}] += weight;
            }
        }
    }
    std::map<std::pair<int, int>, bool> isLinked;
    for (const auto& [pair, weight] : links) {
        if (weight >= leastShareOfLinks * std::min(sides[pair.first].links, sides[pair.second].links))
            isLinked[pair] = true;
    }
    for (int own = 0; own < partition.clusters(); ++own)
        isLinked.emplace(std::minmax({own, nearestSide(sides, own)}), false);

    std::vector<Border> borders;
    for (const auto& [pair, linked] : isLinked)
        borders.push_back({.clusters = {pair.first, pair.second}, .links = links[pair]});
    task.forEach(borders.size(), [&](std::size_t place, int) {
        Border& border = borders[place];
        const auto [first, second] = border.clusters;
        const DensityProfile profile = densityBetween(points, sides[first], sides[second]);
        border.density = deepestValley(profile);
        // Clusters can overlap along this one line, and still be apart.
        if (isLinked.at({first, second})) border.kind = kindOfBorder(profile);
    });
    return borders;
}

}  // namespace cellproof
