#include "plots/spread.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "prep/quantile.hpp"

namespace cellproof::plots {
namespace {

/// Each value is shared between the two points beside it, so the kernel's cost does not grow with the cells.
std::vector<double> violinDensity(std::span<const double> sorted, double mean) {
    const double step = (sorted.back() - sorted.front()) / (violinPoints - 1);
    std::array<double, violinPoints> weights{};
    double squares = 0;
    for (const double value : sorted) {
        const double place = (value - sorted.front()) / step;
        const int below = std::min(static_cast<int>(place), violinPoints - 2);
        weights[below] += below + 1 - place;
        weights[below + 1] += place - below;
        squares += (value - mean) * (value - mean);
    }
    const double cells = sorted.size();
    const double bandwidth = std::sqrt(squares / (cells - 1)) * std::pow(cells, -.2) / step;
    std::array<double, violinPoints> kernel{};
    for (int steps = 0; steps < violinPoints; ++steps) kernel[steps] = std::exp(-std::pow(steps / bandwidth, 2) / 2);
    std::vector<double> density(violinPoints);
    for (int at = 0; at < violinPoints; ++at) {
        for (int from = 0; from < violinPoints; ++from) density[at] += weights[from] * kernel[std::abs(at - from)];
    }
    const double peak = std::ranges::max(density);
    for (double& height : density) height /= peak;
    return density;
}

Violin spreadOfGroup(std::vector<double>& values) {
    if (values.empty()) return {};
    std::ranges::sort(values);
    Violin spread{static_cast<int>(values.size()), std::accumulate(values.begin(), values.end(), 0.) / values.size()};
    for (int quarter = 0; quarter <= 4; ++quarter) spread.quartiles[quarter] = percentile(values, 25 * quarter);
    if (values.front() < values.back()) spread.density = violinDensity(values, spread.mean);
    return spread;
}

}  // namespace

std::vector<Violin> spreadsOf(std::span<const float> values, std::span<const int> groupOf, int groups) {
    std::vector<std::vector<double>> members(groups);
    for (std::size_t cell = 0; cell < values.size(); ++cell) {
        if (groupOf[cell] >= 0 && std::isfinite(values[cell])) members[groupOf[cell]].push_back(values[cell]);
    }
    std::vector<Violin> spreads;
    for (std::vector<double>& group : members) spreads.push_back(spreadOfGroup(group));
    return spreads;
}

}  // namespace cellproof::plots
