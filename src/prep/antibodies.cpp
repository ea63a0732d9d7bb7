#include "prep/antibodies.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <regex>

#include "prep/quantile.hpp"

namespace cellproof {
namespace {

/// Of each axis, about its mean.
std::vector<double> sumsOfSquares(const Points& points) {
    std::vector<double> sums(points.dimensions()), squares(points.dimensions());
    for (int point = 0; point < points.count(); ++point) {
        for (int axis = 0; axis < points.dimensions(); ++axis) {
            const double value = points.row(point)[axis];
            sums[axis] += value;
            squares[axis] += value * value;
        }
    }
    for (int axis = 0; axis < points.dimensions(); ++axis) squares[axis] -= sums[axis] * sums[axis] / points.count();
    return squares;
}

void centreAxes(Points& points) {
    std::vector<double> means(points.dimensions());
    for (int point = 0; point < points.count(); ++point) {
        for (int axis = 0; axis < points.dimensions(); ++axis)
            means[axis] += points.row(point)[axis] / double(points.count());
    }
    for (int point = 0; point < points.count(); ++point) {
        for (int axis = 0; axis < points.dimensions(); ++axis)
            points.row(point)[axis] -= static_cast<float>(means[axis]);
    }
}

}  // namespace

bool marksAProtein(std::string_view antibody) {
    // BioLegend numbers its hashtags from 0251 to 0265 and from 0301 to 0315.
    static const std::regex other(
        R"(hash|isotype|control|ctrl|sample.?tag|(^|[^a-z])(hto|cmo|multi)([^a-z]|[a-z]?$)|(^|[^a-z])igg ?[12]|)"
        R"((mouse|rat|hamster).?igg|(^|[^a-z\d])[abc]0(25[1-9]|26[0-5]|30[1-9]|31[0-5])(\D|$))",
        std::regex::icase);
    return !std::regex_search(std::string(antibody.substr(0, 200)), other);
}

Points antibodyLevels(const CountMatrix& antibodies, std::span<const int> used) {
    constexpr std::size_t fewestForMedian = 5;
    std::vector<int> axisOf(antibodies.genes(), -1);
    for (int axis = 0; axis < std::ssize(used); ++axis) axisOf[used[axis]] = axis;
    Points levels(antibodies.cells(), static_cast<int>(used.size()));
    for (int cell = 0; cell < levels.count(); ++cell) {
        antibodies.forEachEntry(cell, [&](int antibody, float count) {
            if (axisOf[antibody] >= 0) levels.row(cell)[axisOf[antibody]] = std::log1p(std::max(count, 0.F));
        });
    }
    centreAxes(levels);
    for (int cell = 0; cell < levels.count() && used.size() >= fewestForMedian; ++cell) {
        const std::span own(levels.row(cell), used.size());
        const auto background = static_cast<float>(median({own.begin(), own.end()}));
        for (float& level : own) level -= background;
    }
    centreAxes(levels);
    return levels;
}

std::vector<double> antibodySignal(const Points& levels, const Points& components, const Task& task) {
    const std::vector<double> ofLevel = sumsOfSquares(levels), ofComponent = sumsOfSquares(components);
    const int axes = std::min(components.dimensions(), levels.count() / 10);
    // Noise explains axes / cells on average. This adds three standard deviations.
    const double byChance = (axes + 3 * std::sqrt(2.0 * axes)) / levels.count();
    std::vector<double> signal(levels.dimensions());
    task.forEach(signal.size(), [&](std::size_t antibody, int) {
        std::vector<double> products(axes);
        for (int cell = 0; cell < levels.count(); ++cell) {
            const double level = levels.row(cell)[antibody];
            for (int axis = 0; axis < axes; ++axis) products[axis] += level * components.row(cell)[axis];
        }
        double explained = 0;
        for (int axis = 0; axis < axes && ofLevel[antibody] > 0; ++axis)
            explained += products[axis] * products[axis] / (ofComponent[axis] * ofLevel[antibody]);
        signal[antibody] = std::max(0.0, (explained - byChance) / (1 - byChance));
    });
    return signal;
}

Points joinAntibodies(const Points& components, const Points& levels, std::span<const double> signal,
                      std::vector<int>& joined) {
    constexpr std::size_t mostAxes = 50;
    const std::vector<double> ofLevel = sumsOfSquares(levels), ofComponent = sumsOfSquares(components);
    joined.resize(signal.size());
    std::iota(joined.begin(), joined.end(), 0);
    std::erase_if(joined, [&](int antibody) { return signal[antibody] <= 0; });
    std::ranges::stable_sort(joined, std::greater(),
                             [&](int antibody) { return signal[antibody] * ofLevel[antibody]; });
    joined.resize(std::min(joined.size(), mostAxes));
    const double scale = std::accumulate(ofComponent.begin(), ofComponent.end(), 0.0) /
                         std::accumulate(ofLevel.begin(), ofLevel.end(), 0.0);

    Points both(components.count(), components.dimensions() + static_cast<int>(joined.size()));
    for (int cell = 0; cell < both.count(); ++cell) {
        float* axis = std::copy_n(components.row(cell), components.dimensions(), both.row(cell));
        for (const int antibody : joined)
            *axis++ = static_cast<float>(levels.row(cell)[antibody] * std::sqrt(scale * signal[antibody]));
    }
    return both;
}

}  // namespace cellproof
