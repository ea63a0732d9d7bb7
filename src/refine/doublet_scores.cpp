#include "refine/doublet_scores.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "embed/neighbours.hpp"
#include "prep/logged_counts.hpp"
#include "prep/pca.hpp"
#include "prep/quantile.hpp"
#include "prep/weighted_rows.hpp"

namespace cellproof {
namespace {

constexpr int simulatedPerCell = 2;
// A running function is not replaced by its optimised version, so the first items must end soon.
constexpr int dropletsPerItem = 16;
constexpr int panelPoints = 4 * simdWidth;

/// Takes the counts of a droplet, with one cell or two, to components. Centring would change no distance.
class DropletSpace {
public:
    DropletSpace(const CountMatrix& counts, const Features& features, Points loadings, double depth)
        : counts_(counts),
          loadings_(std::move(loadings)),
          slotOf_(positionsOfChosen(counts, features)),
          depth_(depth) {}

    /// Each run of `together` of the `cells` is one droplet.
    Points place(std::span<const int> cells, int together, const Task& task) const {
        Points points(static_cast<int>(cells.size()) / together, loadings_.dimensions());
        task.forEachBlock(points.count(), dropletsPerItem, [&](int begin, int end, int) {
            std::vector<float> sums(loadings_.count() + sparePlaces);
            std::vector<Entry> entries(loadings_.count());
            for (int droplet = begin; droplet < end; ++droplet)
                placeDroplet(cells.subspan(droplet * together, together), sums, entries, points.row(droplet));
        });
        return points;
    }

private:
    /// Leaves the chosen genes' `sums` as zeros. `entries` is scratch space.
    void placeDroplet(std::span<const int> cells, std::span<float> sums, std::span<Entry> entries, float* point) const {
        double total = 0;
        for (const int cell : cells) {
            counts_.forEachEntry(cell, [&, slotOf = slotOf_.data()](int gene, float count) {
                total += count;
                sums[slotOf[gene]] += count;
            });
        }
        std::size_t found = 0;
        for (int slot = 0; slot < std::ssize(entries); ++slot) {
            entries[found] = {slot, sums[slot]};
            found += std::exchange(sums[slot], 0) != 0;
        }
        const std::span<Entry> row = entries.first(found);
        takeLogarithms(row, depth_ / total);
        addWeightedRows<Entry>(row, loadings_, point);
    }

    const CountMatrix& counts_;
    Points loadings_;
    std::vector<int> slotOf_;
    double depth_;
};

double medianDepth(const CountMatrix& counts) {
    std::vector<double> totals(counts.cells());
    for (int cell = 0; cell < counts.cells(); ++cell)
        counts.forEachEntry(cell, [&](int, float count) { totals[cell] += count; });
    return median(std::move(totals));
}

/// A row holds `panelPoints` points r: their |r|², then −2r dimension by dimension. Its product with (1, x) ranks them
/// by their distance from x. Spare places are infinitely far.
Points distancePanels(const Points& points) {
    Points panels((points.count() + panelPoints - 1) / panelPoints, panelPoints * (points.dimensions() + 1));
    for (int point = 0; point < panels.count() * panelPoints; ++point) {
        float* column = panels.row(point / panelPoints) + point % panelPoints;
        if (point >= points.count()) {
            column[0] = std::numeric_limits<float>::infinity();
            continue;
        }
        for (int axis = 0; axis < points.dimensions(); ++axis) {
            const float value = points.row(point)[axis];
            column[0] += value * value;
            column[(axis + 1) * panelPoints] = -2 * value;
        }
    }
    return panels;
}

/// For two points at once, which halves the loads.
void rankingDistances(const Points& panels, std::array<const float*, 2> points, int dimensions, Points& distances) {
    for (int first = 0; first < panels.count() * panelPoints; first += panelPoints) {
        const float* panel = panels.row(first / panelPoints);
        std::array one{load4(panel), load4(panel + simdWidth), load4(panel + 2 * simdWidth),
                       load4(panel + 3 * simdWidth)};
        std::array other = one;
        for (int axis = 0; axis < dimensions; ++axis) {
            panel += panelPoints;
            for (int part = 0; part < 4; ++part) {
                const Float4 column = load4(panel + part * simdWidth);
                one[part] += points[0][axis] * column;
                other[part] += points[1][axis] * column;
            }
        }
        for (int part = 0; part < 4; ++part) {
            store4(distances.row(0) + first + part * simdWidth, one[part]);
            store4(distances.row(1) + first + part * simdWidth, other[part]);
        }
    }
}

/// The `k` least, in no order. The k-th of the minima of 2k groups bounds them, and leaves few others to choose from.
void findNearest(std::span<const float> distances, int k, std::vector<float>& minima, std::vector<Neighbour>& near) {
    const int groups = paddedToSimd(2 * k), count = static_cast<int>(distances.size());
    minima.assign(groups, std::numeric_limits<float>::max());
    for (int first = 0; first < count; first += groups) {
        for (int at = 0; at < std::min(groups, count - first); at += simdWidth) {
            const Float4 next = load4(&distances[first + at]), least = load4(&minima[at]);
            store4(&minima[at], next < least ? next : least);
        }
    }
    std::ranges::nth_element(minima, minima.begin() + k - 1);
    const float reach = minima[k - 1];
    near.clear();
    for (int first = 0; first < count; first += simdWidth) {
        if (!anyAtMost(load4(&distances[first]), reach)) continue;
        for (int point = first; point < first + simdWidth; ++point) {
            if (distances[point] <= reach) near.push_back({distances[point], point});
        }
    }
    if (std::ssize(near) <= k) return;
    std::ranges::nth_element(near, near.begin() + k - 1);
    near.resize(k);
}

}  // namespace

std::vector<int> simulatedNeighbours(const Points& cells, const Points& reference, std::span<const int> ownRow,
                                     int firstSimulated, int k, const Task& task) {
    const Points panels = distancePanels(reference);
    std::vector<int> simulated(cells.count());
    task.forEachBlock(cells.count(), dropletsPerItem, [&](int begin, int end, int) {
        Points distances(2, panels.count() * panelPoints);
        std::vector<float> minima;
        std::vector<Neighbour> near;
        for (int cell = begin; cell < end; ++cell) {
            const int turn = (cell - begin) % 2;
            if (turn == 0)
                rankingDistances(panels, {cells.row(cell), cells.row(std::min(cell + 1, end - 1))}, cells.dimensions(),
                                 distances);
            const std::span own(distances.row(turn), distances.dimensions());
            if (ownRow[cell] >= 0) own[ownRow[cell]] = std::numeric_limits<float>::infinity();
            findNearest(own, k, minima, near);
            for (const Neighbour& neighbour : near) simulated[cell] += neighbour.point >= firstSimulated;
        }
    });
    return simulated;
}

std::vector<float> doubletScores(const CountMatrix& counts, const DoubletOptions& options, const Task& task) {
    Random random(options.seed);
    const std::vector<int> sampled = random.sample(counts.cells(), options.referenceCells);
    const CountMatrix learning = counts.selectCells(sampled).inReadingOrder(task.quiet());
    const Features features = selectFeatures(learning, {.genes = options.genes}, task.part(0, 0.05));
    if (features.count() == 0) return {};
    Points loadings = pca(learning, features, {options.components}, task.part(0.05, 0.2)).loadings;
    if (loadings.dimensions() == 0) return {};
    const DropletSpace space(counts, features, std::move(loadings), medianDepth(learning));

    const int observed = learning.cells();
    std::vector<int> parents(2 * simulatedPerCell * observed);
    for (int& parent : parents) parent = random.below(counts.cells());
    const Points sums = space.place(parents, 2, task.part(0.2, 0.25));
    const Points cells = space.place(random.sample(counts.cells(), counts.cells()), 1, task.part(0.25, 0.4));

    Points reference(observed + sums.count(), cells.dimensions());
    std::vector<int> ownRow(counts.cells(), -1);
    for (int row = 0; row < reference.count(); ++row) {
        std::copy_n(row < observed ? cells.row(sampled[row]) : sums.row(row - observed), cells.stride(),
                    reference.row(row));
        if (row < observed) ownRow[sampled[row]] = row;
    }

    const int k = (1 + simulatedPerCell) * static_cast<int>(std::lround(std::sqrt(observed) / 2));
    const double priorOdds = options.expectedRate / (1 - options.expectedRate);
    std::vector<float> scores;
    for (const int simulated : simulatedNeighbours(cells, reference, ownRow, observed, k, task.part(0.4, 1))) {
        const double odds = priorOdds * (simulated + 1) / (k - simulated + 1) / simulatedPerCell;
        scores.push_back(static_cast<float>(odds / (1 + odds)));
    }
    return scores;
}

}  // namespace cellproof
