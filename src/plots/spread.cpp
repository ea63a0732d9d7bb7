#include "plots/spread.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cellproof::plots {
namespace {

/// Most values of a gene are 0, so those are only counted.
struct GroupValues {
    std::vector<float> others;
    int zeros = 0;

    int count() const { return static_cast<int>(others.size()) + zeros; }
};

/// Interpolated as NumPy does. Sorts the values.
std::array<double, 5> quartilesOfGroup(GroupValues& values) {
    std::vector<float>& others = values.others;
    std::sort(others.data(), others.data() + others.size());
    const int negatives = std::ranges::lower_bound(others, 0.f) - others.begin();
    const auto ranked = [&](int rank) -> double {
        return rank < negatives ? others[rank] : rank < negatives + values.zeros ? 0 : others[rank - values.zeros];
    };
    std::array<double, 5> quartiles{};
    for (int quarter = 0; quarter <= 4; ++quarter) {
        const int quarters = (values.count() - 1) * quarter;
        quartiles[quarter] = std::lerp(ranked(quarters / 4), ranked((quarters + 3) / 4), quarters % 4 / 4.);
    }
    return quartiles;
}

/// Each value is shared between the two points beside it, so the kernel's cost does not grow with the cells.
std::vector<double> violinDensity(const GroupValues& values, const Violin& violin) {
    const double least = violin.quartiles[0], step = (violin.quartiles[4] - least) / (violinPoints - 1);
    std::array<double, violinPoints> weights{};
    double squares = 0;
    const auto add = [&](double value, int times) {
        const double place = (value - least) / step;
        const int below = std::min(static_cast<int>(place), violinPoints - 2);
        weights[below] += times * (below + 1 - place);
        weights[below + 1] += times * (place - below);
        squares += times * (value - violin.mean) * (value - violin.mean);
    };
    for (const float value : values.others) add(value, 1);
    if (values.zeros > 0) add(0, values.zeros);
    const double bandwidth = std::sqrt(squares / (violin.cells - 1)) * std::pow(violin.cells, -.2) / step;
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

Violin spreadOfGroup(GroupValues& values) {
    if (values.count() == 0) return {};
    Violin violin{values.count(), std::accumulate(values.others.begin(), values.others.end(), 0.) / values.count(),
                  quartilesOfGroup(values)};
    if (violin.quartiles[0] < violin.quartiles[4]) violin.density = violinDensity(values, violin);
    return violin;
}

}  // namespace

std::vector<Violin> spreadsOf(std::span<const float> values, std::span<const int> groupOf, int groups) {
    std::vector<GroupValues> members(groups);
    for (std::size_t cell = 0; cell < values.size(); ++cell) {
        if (groupOf[cell] < 0) continue;
        if (values[cell] == 0)
            ++members[groupOf[cell]].zeros;
        else if (std::isfinite(values[cell]))
            members[groupOf[cell]].others.push_back(values[cell]);
    }
    std::vector<Violin> spreads;
    for (GroupValues& group : members) spreads.push_back(spreadOfGroup(group));
    return spreads;
}

}  // namespace cellproof::plots
