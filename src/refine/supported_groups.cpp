#include "refine/supported_groups.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>
#include <optional>
#include <set>

#include "base/select.hpp"
#include "cluster/leiden.hpp"
#include "cluster/lloyd.hpp"
#include "cluster/lloyd_step.hpp"
#include "embed/fuzzy_graph.hpp"
#include "refine/directions.hpp"
#include "refine/gene_support.hpp"

namespace cellproof {
namespace {

struct GrowingGroup {
    int cells = 0;
    std::vector<double> directionSum;
    double linkWeight = 0;
    std::map<int, double> linksTo;  // By other group. A group without any gets its nearest, at no weight.
    std::optional<GeneSums> genes;
};

double squaredGap(const GrowingGroup& a, const GrowingGroup& b) {
    double sum = 0;
    for (int i = 0; i < std::ssize(a.directionSum); ++i) {
        const double difference = a.directionSum[i] / a.cells - b.directionSum[i] / b.cells;
        sum += difference * difference;
    }
    return sum;
}

/// Grows with the gap, with the smaller group's size, and as links between the two get rarer.
double splitStrength(const GrowingGroup& a, const GrowingGroup& b, double links, int allCells) {
    constexpr double unitStrength = 0.53, rarestLinks = 1e-3;
    const double counted = std::min(allCells, referenceCells);
    const double smaller = std::min(a.cells, b.cells) * counted / allCells;
    const double larger = std::max(a.cells, b.cells) * counted / allCells;
    const double linkShare = std::max(rarestLinks, links / std::min(a.linkWeight, b.linkWeight));
    const double weight =
        std::pow(smaller, 0.6) / std::pow(larger, 0.2) / std::pow(counted, 0.25) / std::cbrt(linkShare);
    // A gap of 1 is enough by itself, so that a rare type keeps its group among any number of cells.
    const double gap = squaredGap(a, b);
    return gap * std::max(weight / unitStrength, gap);
}

std::vector<GrowingGroup> groupsOfPieces(const Partition& pieces, const GroupingSpace& space, const CountMatrix& counts,
                                         const Features& features, const Task& task) {
    std::vector<std::vector<int>> members(pieces.clusters());
    for (int cell = 0; cell < space.graph.nodes(); ++cell) members[pieces.clusterOf[cell]].push_back(cell);
    const std::vector<int> positionOf = positionsOfChosen(counts, features);

    std::vector<GrowingGroup> groups(pieces.clusters());
    task.forEach(groups.size(), [&](std::size_t piece, int) {
        GrowingGroup& group = groups[piece];
        group.cells = static_cast<int>(members[piece].size());
        group.directionSum.resize(space.directions.dimensions());
        group.genes.emplace(counts, features, positionOf, members[piece]);
        for (const int cell : members[piece]) {
            for (int i = 0; i < space.directions.dimensions(); ++i)
                group.directionSum[i] += space.directions.row(cell)[i];
            for (const Edge& edge : space.graph.edgesOf(cell)) {
                group.linkWeight += edge.weight;
                if (const int other = pieces.clusterOf[edge.to]; other != piece) group.linksTo[other] += edge.weight;
            }
        }
    });
    return groups;
}

Points centresOfPieces(const Partition& pieces, const Points& directions) {
    Points centres(pieces.clusters(), directions.dimensions());
    for (int cell = 0; cell < pieces.cells(); ++cell) {
        const int piece = pieces.clusterOf[cell];
        for (int i = 0; i < centres.dimensions(); ++i) {
            centres.row(piece)[i] += directions.row(cell)[i] / static_cast<float>(pieces.sizes[piece]);
        }
    }
    return centres;
}

/// Gives each cell beyond the graph the nearest piece, in each of several cuts.
void addTheOtherCells(std::vector<Partition>& cuts, const Points& components, const GroupingSpace& space,
                      const Task& task) {
    constexpr int cellsPerItem = 1024;
    std::vector<Points> centres;
    for (Partition& pieces : cuts) {
        centres.push_back(centresOfPieces(pieces, space.directions));
        pieces.clusterOf.resize(components.count());
    }
    const int first = space.graph.nodes();
    task.forEachBlock(components.count() - first, cellsPerItem, [&](int begin, int end, int) {
        const Points directions = evenedDirections(components, first + begin, first + end, space.axes, task.quiet());
        for (std::size_t cut = 0; cut < cuts.size(); ++cut) {
            std::ranges::copy(lloydStep(directions, centres[cut]).centreOf,
                              cuts[cut].clusterOf.begin() + first + begin);
        }
    });
    for (Partition& pieces : cuts) pieces = numberBySize(pieces.clusterOf);
}

class GroupMerger {
public:
    GroupMerger(const Partition& pieces, std::vector<GrowingGroup> groups)
        : pieces_(pieces), groups_(std::move(groups)), groupOfPiece_(groups_.size()) {
        std::iota(groupOfPiece_.begin(), groupOfPiece_.end(), 0);
        for (const GrowingGroup& group : groups_) judgedCells_ += group.cells;
        for (int group = 0; group < std::ssize(groups_); ++group) judgeSplitsOf(group);
    }

    void mergeBelow(double strength, const Task& task) {
        while (true) {
            task.report(0);
            const Splits::value_type* weakest = nullptr;
            for (const auto& entry : splits_) {
                if (entry.second.strength >= strength && entry.second.support >= leastSupport) continue;
                if (weakest == nullptr || entry.second.strength < weakest->second.strength) weakest = &entry;
            }
            if (weakest == nullptr) return;
            merge(weakest->first.first, weakest->first.second);
        }
    }

    SupportedLevel level(const Features& features) const {
        SupportedLevel level{numberBySize(selectFrom(groupOfPiece_, pieces_.clusterOf))};
        std::vector<int> numberOf(groups_.size());
        for (int cell = 0; cell < pieces_.cells(); ++cell) {
            numberOf[groupOfPiece_[pieces_.clusterOf[cell]]] = level.partition.clusterOf[cell];
        }

        std::vector<Split> all;
        for (const auto& [pair, split] : splits_) all.push_back(split);
        std::ranges::stable_sort(all, {}, &Split::strength);
        std::set<int> explained;
        for (Split& split : all) {
            auto& [first, second] = split.groups;
            if (explained.contains(first) && explained.contains(second)) continue;
            explained.insert({first, second});
            if (numberOf[first] > numberOf[second]) std::swap(first, second);
            split.genes = {higherGenes(first, second, features), higherGenes(second, first, features)};
            split.groups = {numberOf[first], numberOf[second]};
            level.splits.push_back(std::move(split));
        }
        return level;
    }

private:
    using Splits = std::map<std::pair<int, int>, Split>;

    std::vector<int> higherGenes(int group, int other, const Features& features) const {
        constexpr int most = 4;
        constexpr double leastZ = 3;
        const std::vector<double> z = groups_[group].genes->zScores(*groups_[other].genes);
        std::vector<int> higher;
        for (int gene = 0; gene < std::ssize(z); ++gene) {
            if (z[gene] >= leastZ) higher.push_back(gene);
        }
        std::ranges::stable_sort(higher, {}, [&](int gene) { return -z[gene]; });
        if (higher.size() > most) higher.resize(most);
        return selectFrom(features.genes, higher);
    }

    void linkToNearest(int group) {
        int nearest = group;
        double least = std::numeric_limits<double>::infinity();
        for (int other = 0; other < std::ssize(groups_); ++other) {
            if (other == group || groups_[other].cells == 0) continue;
            if (const double gap = squaredGap(groups_[group], groups_[other]); gap < least) {
                least = gap;
                nearest = other;
            }
        }
        if (nearest != group) groups_[group].linksTo[nearest] = groups_[nearest].linksTo[group] = 0;
    }

    void judgeSplitsOf(int group) {
        if (groups_[group].linksTo.empty()) linkToNearest(group);
        for (const auto& [other, links] : groups_[group].linksTo) {
            const std::pair<int, int> pair = std::minmax(group, other);
            if (splits_.contains(pair)) continue;
            const GrowingGroup &a = groups_[pair.first], &b = groups_[pair.second];
            splits_[pair] = {
                {pair.first, pair.second}, splitStrength(a, b, links, judgedCells_), a.genes->support(*b.genes)};
        }
    }

    void merge(int kept, int gone) {
        for (const int group : {kept, gone}) {
            for (const auto& [other, links] : groups_[group].linksTo) splits_.erase(std::minmax(group, other));
        }
        GrowingGroup& group = groups_[kept];
        const GrowingGroup joining = std::exchange(groups_[gone], {});
        group.cells += joining.cells;
        group.linkWeight += joining.linkWeight;
        *group.genes += *joining.genes;
        for (int i = 0; i < std::ssize(group.directionSum); ++i) group.directionSum[i] += joining.directionSum[i];
        for (const auto& [other, links] : joining.linksTo) {
            groups_[other].linksTo.erase(gone);
            if (other != kept) groups_[other].linksTo[kept] = group.linksTo[other] += links;
        }
        std::ranges::replace(groupOfPiece_, gone, kept);
        judgeSplitsOf(kept);
    }

    const Partition& pieces_;
    std::vector<GrowingGroup> groups_;  // One that was merged away has no cells.
    std::vector<int> groupOfPiece_;
    int judgedCells_ = 0;
    Splits splits_;
};

}  // namespace

GroupingSpace groupingSpace(const Points& components, Seed seed, const Task& task, int mostInGraph) {
    GroupingSpace space{eveningAxes(components, seed.stream("sample"), task.part(0, 0.1))};
    space.directions =
        evenedDirections(components, 0, std::min(components.count(), mostInGraph), space.axes, task.quiet());
    // Any near cells serve to find the pieces, so a rough search is enough.
    const Neighbours neighbours =
        nearestNeighbours(space.directions, {.recall = 0.6, .seed = seed}, task.part(0.1, 0.95));
    space.graph = fuzzyGraph(neighbours, task.part(0.95, 1));
    return space;
}

std::vector<Partition> overCluster(const Points& components, const GroupingSpace& space, std::span<const Seed> seeds,
                                   const Task& task) {
    std::vector<LeidenOptions> runs;
    for (const Seed seed : seeds) runs.push_back({.resolution = 2.5, .seed = seed});
    const std::vector<LeidenResult> fits = leiden(space.graph, runs, task.part(0, 0.7));
    const Grid grid(space.directions);
    std::vector<Partition> cuts(fits.size());
    task.part(0.7, 0.8).forEach(fits.size(), [&](std::size_t run, int) {
        // A shallow cell is like no other, so the graph can attach it to any piece, and a rare type would collect
        // those.
        Points centres = centresOfPieces(fits[run].partition, space.directions);
        cuts[run] = numberBySize(lloyd(space.directions, grid, std::move(centres), {.maxIterations = 3}).centreOf);
    });
    addTheOtherCells(cuts, components, space, task.part(0.8, 1));
    return cuts;
}

SupportedGroups mergeUnsupported(const Partition& pieces, const GroupingSpace& space, const CountMatrix& counts,
                                 const Features& features, std::span<const double> strengths, const Task& task) {
    GroupMerger merger(pieces, groupsOfPieces(pieces, space, counts, features, task));
    SupportedGroups found{.pieces = pieces.clusters()};
    for (const double strength : strengths) {
        merger.mergeBelow(strength, task.quiet());
        found.levels.push_back(merger.level(features));
    }
    return found;
}

}  // namespace cellproof
