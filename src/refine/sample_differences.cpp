#include "refine/sample_differences.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "base/select.hpp"
#include "embed/neighbours.hpp"
#include "prep/pca.hpp"
#include "prep/quantile.hpp"
#include "refine/directions.hpp"

namespace cellproof {
namespace {

constexpr int cellsCompared = 3000, componentsCompared = 30, neighboursCompared = 20;

/// For each cell, how far the neighbours of its neighbours are spread over the other samples as all cells are.
std::vector<double> overlapWithOthers(const Neighbours& neighbours, std::span<const int> sampleOf,
                                      std::span<const int> sizes) {
    std::vector<double> overlaps, seen(sizes.size());
    for (int cell = 0; cell < neighbours.points; ++cell) {
        std::ranges::fill(seen, 0);
        for (const Neighbour& near : neighbours.of(cell)) {
            for (const Neighbour& next : neighbours.of(near.point))
                seen[sampleOf[next.point]] += 1.0 * neighbours.points / neighbours.k / neighbours.k;
        }
        double overlap = 0;
        for (int sample = 0; sample < std::ssize(sizes); ++sample)
            overlap += sample == sampleOf[cell] ? 0 : std::min<double>(seen[sample], sizes[sample]);
        overlaps.push_back(overlap / (neighbours.points - sizes[sampleOf[cell]]));
    }
    return overlaps;
}

double bestMixingOf(const Neighbours& neighbours, const Partition& samples, Seed seed) {
    const auto best = [&](std::span<const int> sampleOf) {
        std::vector<double> overlaps = overlapWithOthers(neighbours, sampleOf, samples.sizes);
        std::ranges::sort(overlaps);
        return overlaps[overlaps.size() * 9 / 10];
    };
    return std::min(1.0, best(samples.clusterOf.list()) /
                             best(selectFrom(samples.clusterOf, Random(seed).permutation(samples.cells()))));
}

/// Each cell stands at the mean of its neighbours, which leaves out most of the noise.
double shareBetweenSamples(const Points& points, const Neighbours& neighbours, const Partition& samples) {
    double between = 0, total = 0;
    for (int axis = 0; axis < points.dimensions(); ++axis) {
        std::vector<double> sums(samples.clusters());
        for (int cell = 0; cell < points.count(); ++cell) {
            double mean = 0;
            for (const Neighbour& near : neighbours.of(cell))
                mean += points.row(near.point)[axis] / static_cast<double>(neighbours.k);
            sums[samples.clusterOf[cell]] += mean;
            total += mean * mean;
        }
        const double common = std::pow(std::accumulate(sums.begin(), sums.end(), 0.0), 2) / points.count();
        for (int sample = 0; sample < samples.clusters(); ++sample)
            between += sums[sample] * sums[sample] / samples.sizes[sample];
        between -= common;
        total -= common;
    }
    return total > 0 ? between / total : 0;
}

std::vector<int> markersOfSamples(const CountMatrix& counts, const Features& features, const Partition& samples) {
    struct Sums {
        double count = 0, detected = 0;
    };
    const std::vector<int> positionOf = positionsOfChosen(counts, features);
    const int all = samples.clusters();
    std::vector sums(all + 1, std::vector<Sums>(features.count() + sparePlaces));
    std::vector<double> depths(all + 1);
    for (int cell = 0; cell < counts.cells(); ++cell) {
        if (features.cellFactor[cell] == 0) continue;
        const std::array rows{samples.clusterOf[cell], all};
        for (const int row : rows) depths[row] += 1 / features.cellFactor[cell];
        counts.forEachEntry(cell, [&](int gene, float count) {
            for (const int row : rows) {
                sums[row][positionOf[gene]].count += count;
                ++sums[row][positionOf[gene]].detected;
            }
        });
    }
    std::vector<std::pair<double, int>> outliers;
    for (int sample = 0; sample < all; ++sample) {
        std::vector<double> changes, sizes;
        std::vector<int> genes;
        for (int position = 0; position < features.count(); ++position) {
            const Sums own = sums[sample][position], whole = sums[all][position];
            if (own.detected < std::max(10, samples.sizes[sample] / 4)) continue;
            constexpr double prior = 5;  // Counts, which keep chance in a rare gene from looking like a change.
            changes.push_back(
                std::log((own.count + prior) /
                         ((whole.count - own.count) * depths[sample] / (depths[all] - depths[sample]) + prior)));
            genes.push_back(features.genes[position]);
        }
        if (genes.empty()) continue;
        // A few high genes take a share of the depth, and so shift all others alike.
        const double usual = median(changes);
        for (double& change : changes) sizes.push_back(std::abs(change -= usual));
        // A batch moves many genes a little, and none by five standard deviations. Half of the genes may be markers, so
        // that is estimated from the quarter that moves least.
        constexpr double quartileOfNormalSizes = 0.32;
        std::ranges::sort(sizes);
        const double limit = std::clamp(5 * percentile(sizes, 25) / quartileOfNormalSizes, std::log(3), std::log(20));
        for (std::size_t place = 0; place < genes.size(); ++place) {
            if (changes[place] > limit) outliers.emplace_back(-changes[place], genes[place]);
        }
    }
    std::ranges::sort(outliers);
    std::vector<int> markers;
    for (const auto& [change, gene] : outliers) {
        if (std::ranges::count(markers, gene) == 0) markers.push_back(gene);
    }
    return markers;
}

}  // namespace

SampleDifferences compareSamples(const CountMatrix& counts, const Partition& samples, std::vector<int> genes,
                                 const FeatureOptions& options, Seed seed, const Task& task) {
    std::vector<int> cells;
    for (int cell = 0; cell < counts.cells() && cells.size() < cellsCompared; ++cell) {
        if (samples.clusterOf[cell] != unassigned) cells.push_back(cell);
    }
    const Partition among = numberBySize(selectFrom(samples.clusterOf, cells));
    const CountMatrix some = counts.selectCells(cells);
    const Features features = featuresOf(some, std::move(genes), options, task.part(0, 0.2));
    Points points = pca(some, features, {componentsCompared}, task.part(0.2, 0.7)).scores;
    if (among.clusters() < 2 || points.dimensions() == 0) return {};
    scaleToUnitLength(points);
    const Neighbours neighbours = nearestNeighbours(points, {.k = neighboursCompared}, task.part(0.7, 1));
    return {bestMixingOf(neighbours, among, seed), shareBetweenSamples(points, neighbours, among),
            markersOfSamples(some, features, among)};
}

}  // namespace cellproof
