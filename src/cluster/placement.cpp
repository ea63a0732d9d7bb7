#include "cluster/placement.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "base/lists.hpp"
#include "cluster/lloyd.hpp"
#include "embed/shortlist.hpp"

namespace cellproof {
namespace {

constexpr int cellsPlacedTogether = 2048;

/// From 1 for the nearest stand-in to about a third for the last.
constexpr float weightOfStandIn(int rank) {
    return 4.F / static_cast<float>(4 + rank);
}

/// The sketch in small regions. A search looks only in those whose centres are nearest, since any near cells serve.
class Regions {
public:
    explicit Regions(const Points& sketch) {
        const auto count = static_cast<int>(std::ceil(2 * std::sqrt(sketch.count())));
        LloydResult found = lloyd(sketch, Grid(sketch), sketch.stretch(0, count), {.maxIterations = 2});
        placeOf_ = placesSortedBy(sketch.count(), [&](int place) { return found.centreOf[place]; });
        points_ = sketch.select(placeOf_);
        centres_ = std::move(found.centres);
        regions_ = allPlaces(centres_.count());
        members_.resize(centres_.count());
        for (int point = 0; point < points_.count(); ++point)
            members_[found.centreOf[placeOf_[point]]].push_back(point);
    }

    void findNear(const Points& cells, std::span<const int> wanted, std::span<int> standIns) const {
        constexpr int mostRegions = Placement::standInsOfCell, enoughCandidates = 600;
        Shortlist centres(centres_), near(points_);
        std::array<Neighbour, mostRegions> regions;
        std::array<Neighbour, Placement::standInsOfCell> found;
        for (const int cell : wanted) {
            centres.start(cells.row(cell), mostRegions);
            centres.offer(regions_);
            centres.copyNearest(regions);
            near.start(cells.row(cell), found.size());
            std::size_t candidates = 0;
            for (const Neighbour& region : regions) {
                near.offer(members_[region.point]);
                candidates += members_[region.point].size();
                if (candidates >= enoughCandidates) break;
            }
            near.copyNearest(found);
            for (std::size_t rank = 0; rank < found.size(); ++rank)
                standIns[cell * found.size() + rank] = placeOf_.at(found[rank < candidates ? rank : 0].point);
        }
    }

private:
    Points points_;  // Region after region, so that one comes from memory in a stream.
    Points centres_;
    std::vector<int> placeOf_;
    std::vector<int> regions_;
    std::vector<std::vector<int>> members_;
};

}  // namespace

Placement::Placement(const Points& points, std::vector<int> sketch, const Task& task) : sketch_(std::move(sketch)) {
    std::vector<int> standIns(static_cast<std::size_t>(points.count()) * standInsOfCell, unassigned);
    for (int place = 0; place < std::ssize(sketch_); ++place)
        std::fill_n(standIns.begin() + sketch_[place] * standInsOfCell, standInsOfCell, place);
    const std::vector<int> others =
        placesWhere(points.count(), [&](int cell) { return standIns[cell * standInsOfCell] == unassigned; });
    const Regions regions(points.select(sketch_));
    task.forEachBlock(static_cast<int>(others.size()), cellsPlacedTogether / 8, [&](int begin, int end, int) {
        regions.findNear(points, std::span(others).subspan(begin, end - begin), standIns);
    });
    standIns_ = std::make_shared<const std::vector<int>>(std::move(standIns));
}

std::vector<int> Placement::extendGroups(const std::vector<int>& groupOf, const Task& task) const {
    if (!hasSketch()) return groupOf;
    std::vector<int> extended(cells());
    task.forEachBlock(cells(), cellsPlacedTogether, [&](int begin, int end, int) {
        for (int cell = begin; cell < end; ++cell) {
            std::array<int, standInsOfCell> groups{};
            std::ranges::transform(standInsOf(cell), groups.begin(), [&](int place) { return groupOf[place]; });
            float most = 0, uncounted = 0;
            for (int rank = 0; rank < standInsOfCell; ++rank) uncounted += weightOfStandIn(rank);
            for (int rank = 0; rank < standInsOfCell && most < uncounted; ++rank) {
                float votes = 0;
                for (int other = 0; other < standInsOfCell; ++other)
                    votes += groups[other] == groups[rank] ? weightOfStandIn(other) : 0;
                if (votes <= most) continue;
                most = votes;
                uncounted -= votes;
                extended[cell] = groups[rank];
            }
        }
    });
    return extended;
}

Partition Placement::extend(const Partition& partition, const Task& task) const {
    return hasSketch() ? numberBySize(extendGroups(partition.clusterOf.list(), task)) : partition;
}

std::vector<float> Placement::extendMap(const std::vector<float>& positions, const Task& task) const {
    if (!hasSketch()) return positions;
    // Distances count against the map's width, so that a UMAP and a t-SNE are treated alike.
    const auto [least, most] = std::ranges::minmax(positions);
    const float island = std::max(1e-12F, (most - least) * (most - least) / 100), blur = island / 30;
    std::vector<float> extended(2 * cells());
    task.forEachBlock(cells(), cellsPlacedTogether, [&](int begin, int end, int) {
        for (int cell = begin; cell < end; ++cell) {
            std::array<float, standInsOfCell> x{}, y{};
            for (int rank = 0; rank < standInsOfCell; ++rank) {
                x[rank] = positions[2 * standInsOf(cell)[rank]];
                y[rank] = positions[2 * standInsOf(cell)[rank] + 1];
            }
            const auto closeness = [&](int a, int b, float reach) {
                return reach / (reach + (x[a] - x[b]) * (x[a] - x[b]) + (y[a] - y[b]) * (y[a] - y[b]));
            };
            const int anchor = std::ranges::max(std::views::iota(0, standInsOfCell / 2), {}, [&](int rank) {
                float company = 0;
                for (int other = 0; other < standInsOfCell; ++other) company += closeness(rank, other, island);
                return weightOfStandIn(rank) * company;
            });
            float weights = 0, shiftX = 0, shiftY = 0;
            for (int rank = 0; rank < standInsOfCell; ++rank) {
                const float weight = closeness(anchor, rank, blur);
                weights += weight;
                shiftX += weight * (x[rank] - x[anchor]);
                shiftY += weight * (y[rank] - y[anchor]);
            }
            extended[2 * cell] = x[anchor] + shiftX / weights;
            extended[2 * cell + 1] = y[anchor] + shiftY / weights;
        }
    });
    return extended;
}

Graph Placement::extend(const Graph& graph) const {
    if (!hasSketch()) return graph;
    Graph extended;
    extended.edges.reserve(graph.edges.size() + (cells() - sketch_.size()) * standInsOfCell);
    for (int cell = 0; cell < cells(); ++cell) {
        const auto standIns = standInsOf(cell);
        if (sketch_[standIns[0]] == cell) {
            for (const auto [to, weight] : graph.edgesOf(standIns[0])) extended.edges.push_back({sketch_[to], weight});
        } else {
            for (int rank = 0; rank < standInsOfCell; ++rank)
                extended.edges.push_back({sketch_[standIns[rank]], weightOfStandIn(rank)});
        }
        extended.starts.push_back(static_cast<int>(extended.edges.size()));
    }
    return extended;
}

}  // namespace cellproof
