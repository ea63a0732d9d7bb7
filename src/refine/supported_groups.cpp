#include "refine/supported_groups.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>
#include <optional>
#include <set>

#include "base/lists.hpp"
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
    double signalSum = 0;  // Over its cells, the squared length of their piece's mean direction: what is not noise.
    double linkWeight = 0;
    std::map<int, double> linksTo;  // By other group. A group without any gets its nearest, at no weight.
    std::optional<GeneSums> genes;
    std::vector<double> antibodySums, antibodySquares;
};

/// A cut through the middle of normal noise puts the halves 2.65 standard deviations apart. Two peaks are further.
double antibodySupport(const GrowingGroup& a, const GrowingGroup& b) {
    constexpr double twoPeaks = 3.5;
    double widest = 0;
    for (std::size_t i = 0; i < a.antibodySums.size(); ++i) {
        const double first = a.antibodySums[i] / a.cells, second = b.antibodySums[i] / b.cells;
        const double variance =
            (a.antibodySquares[i] / a.cells - first * first + b.antibodySquares[i] / b.cells - second * second) / 2;
        if (variance > 0)
            widest = std::max(
                widest, std::abs(first - second) / std::sqrt(variance) - 2 * std::sqrt(1.0 / a.cells + 1.0 / b.cells));
    }
    return leastSupport * widest / twoPeaks;
}

void addAntibodySums(std::vector<GrowingGroup>& groups, const Partition& pieces, std::span<const int> cells,
                     const FurtherEvidence& further) {
    for (GrowingGroup& group : groups)
        group.antibodySums = group.antibodySquares = std::vector<double>(further.antibodyAxes);
    for (const int cell : cells) {
        GrowingGroup& group = groups[pieces.clusterOf[cell]];
        for (int i = 0; i < further.antibodyAxes; ++i) {
            const double level = further.space->row(cell)[further.space->dimensions() - 1 - i];
            group.antibodySums[i] += level;
            group.antibodySquares[i] += level * level;
        }
    }
}

double squaredGap(const GrowingGroup& a, const GrowingGroup& b) {
    double sum = 0;
    for (int i = 0; i < std::ssize(a.directionSum); ++i) {
        const double difference = a.directionSum[i] / a.cells - b.directionSum[i] / b.cells;
        sum += difference * difference;
    }
    return sum;
}

/// The gap between the groups' mean directions, against the usual length of a piece's, which noise shortens. It counts
/// up to twice if both groups are large and have few links, because such a border is no accident of where the pieces
/// met, and twice again if they have next to none, because a map then shows them as two islands.
double splitStrength(const GrowingGroup& a, const GrowingGroup& b, double links, const GrowingGroup& all) {
    constexpr double unitGap = 0.55, largeFrom = 300, linkedFrom = 2, touchingFrom = 0.1;
    const double smaller = std::min(a.cells, b.cells) * std::min(1.0, 1.0 * referenceCells / all.cells);
    const double linksByChance = a.linkWeight * b.linkWeight / all.linkWeight;
    const auto lackOfLinks = [&](double enough) { return std::max(0.0, 1 - links / linksByChance / enough); };
    const double border =
        (lackOfLinks(linkedFrom) + 2 * lackOfLinks(touchingFrom)) * std::min(1.0, smaller / largeFrom);
    const double signal = std::sqrt(all.signalSum / all.cells);
    return signal > 0 ? squaredGap(a, b) / signal * (1 + border) / unitGap : 0;
}

std::vector<GrowingGroup> groupsOfPieces(const Partition& pieces, const GroupingSpace& space, const CountMatrix& chosen,
                                         const Features& features, const Task& task) {
    std::vector<std::vector<int>> members(pieces.clusters());
    const std::vector<int> pieceOf = selectFrom(pieces.clusterOf, space.cells);
    for (int node = 0; node < space.graph.nodes(); ++node) members[pieceOf[node]].push_back(node);

    std::vector<GrowingGroup> groups(pieces.clusters());
    task.forEach(groups.size(), [&](std::size_t piece, int) {
        GrowingGroup& group = groups[piece];
        group.cells = static_cast<int>(members[piece].size());
        group.directionSum.resize(space.directions.dimensions());
        group.genes.emplace(chosen, features.cellFactor, selectFrom(space.cells, members[piece]));
        for (const int cell : members[piece]) {
            for (int i = 0; i < space.directions.dimensions(); ++i)
                group.directionSum[i] += space.directions.row(cell)[i];
            for (const Edge& edge : space.graph.edgesOf(cell)) {
                group.linkWeight += edge.weight;
                if (const int other = pieceOf[edge.to]; other != piece) group.linksTo[other] += edge.weight;
            }
        }
        for (const double sum : group.directionSum) group.signalSum += sum * sum / group.cells;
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

bool repeatsTheCellBefore(const Points& components, int cell) {
    return cell > 0 &&
           std::equal(components.row(cell), components.row(cell) + components.dimensions(), components.row(cell - 1));
}

/// Moves each cell to the piece that it has most links to. k-means draws straight borders, and this bends them.
Partition followLinks(const Graph& graph, const Partition& pieces) {
    constexpr int rounds = 2;
    constexpr double ownWeight = 0.5;
    std::vector<double> weights(pieces.clusters());
    std::vector<int> pieceOf = pieces.clusterOf.list();
    for (int round = 0; round < rounds; ++round) {
        const std::vector<int> before = pieceOf;
        for (int node = 0; node < graph.nodes(); ++node) {
            int& best = pieceOf[node];
            weights[best] = ownWeight;
            for (const Edge& edge : graph.edgesOf(node)) weights[before[edge.to]] += edge.weight;
            for (const Edge& edge : graph.edgesOf(node))
                best = weights[before[edge.to]] > weights[best] ? before[edge.to] : best;
            for (const Edge& edge : graph.edgesOf(node)) weights[before[edge.to]] = 0;
            weights[before[node]] = 0;
        }
    }
    return numberBySize(pieceOf);
}

/// In each of several cuts, gives a copy the piece of its original, and any other cell beyond the graph the nearest.
void addTheOtherCells(std::vector<Partition>& cuts, const Points& components, const GroupingSpace& space,
                      const Task& task) {
    constexpr int cellsPerItem = 1024;
    std::vector<Points> centres;
    std::vector<std::vector<int>> pieceOf;
    for (const Partition& pieces : cuts) {
        centres.push_back(centresOfPieces(pieces, space.directions));
        std::vector<int>& own = pieceOf.emplace_back(components.count(), unassigned);
        for (int node = 0; node < pieces.cells(); ++node) own[space.cells[node]] = pieces.clusterOf[node];
    }
    const int first = space.cells.back() + 1;
    task.forEachBlock(components.count() - first, cellsPerItem, [&](int begin, int end, int) {
        std::vector<int> cells(end - begin);
        std::iota(cells.begin(), cells.end(), first + begin);
        const Points directions = evenedDirections(components, cells, space.axes, task.quiet());
        for (std::size_t cut = 0; cut < cuts.size(); ++cut) {
            std::ranges::copy(lloydStep(directions, centres[cut]).centreOf, pieceOf[cut].begin() + first + begin);
        }
    });
    const auto copies =
        placesWhere(components.count(), [&](int cell) { return repeatsTheCellBefore(components, cell); });
    for (std::size_t cut = 0; cut < cuts.size(); ++cut) {
        for (const int cell : copies) pieceOf[cut][cell] = pieceOf[cut][cell - 1];
        cuts[cut] = numberBySize(pieceOf[cut]);
    }
}

class GroupMerger {
public:
    GroupMerger(const Partition& pieces, std::vector<GrowingGroup> groups, std::vector<Lineage> lineages)
        : pieces_(pieces), groups_(std::move(groups)), lineages_(std::move(lineages)), groupOfPiece_(groups_.size()) {
        lineages_.resize(groups_.size());
        std::iota(groupOfPiece_.begin(), groupOfPiece_.end(), 0);
        for (const GrowingGroup& group : groups_) {
            all_.cells += group.cells;
            all_.signalSum += group.signalSum;
            all_.linkWeight += group.linkWeight;
        }
        for (int group = 0; group < std::ssize(groups_); ++group) judgeSplitsOf(group);
    }

    /// Merges only groups whose pieces have the same number in `within`.
    void mergeBelow(double strength, bool testsSupport, std::span<const int> within, const Task& task) {
        while (true) {
            task.report(0);
            const Splits::value_type* weakest = nullptr;
            for (const auto& entry : splits_) {
                const auto [first, second] = entry.first;
                if (within[first] != within[second] || lineagesPart(lineages_[first], lineages_[second])) continue;
                if (entry.second.strength >= strength && (!testsSupport || entry.second.support >= leastSupport))
                    continue;
                if (weakest == nullptr || entry.second.strength < weakest->second.strength) weakest = &entry;
            }
            if (weakest == nullptr) return;
            merge(weakest->first.first, weakest->first.second);
        }
    }

    void forgetTypes() { std::ranges::fill(lineages_, Lineage()); }

    const std::vector<int>& groupOfPiece() const { return groupOfPiece_; }

    SupportedLevel level(const Features& features) const {
        SupportedLevel level{numberBySize(selectFrom(groupOfPiece_, pieces_.clusterOf.list()))};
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
            splits_[pair] = {{pair.first, pair.second},
                             splitStrength(a, b, links, all_),
                             a.antibodySums.empty() ? a.genes->support(*b.genes)
                                                    : std::max(a.genes->support(*b.genes), antibodySupport(a, b))};
        }
    }

    void merge(int kept, int gone) {
        for (const int group : {kept, gone}) {
            for (const auto& [other, links] : groups_[group].linksTo) splits_.erase(std::minmax(group, other));
        }
        GrowingGroup& group = groups_[kept];
        const GrowingGroup joining = std::exchange(groups_[gone], {});
        group.cells += joining.cells;
        if (lineages_[gone].size() > lineages_[kept].size()) lineages_[kept] = lineages_[gone];

        group.linkWeight += joining.linkWeight;
        *group.genes += *joining.genes;
        std::ranges::transform(group.antibodySums, joining.antibodySums, group.antibodySums.begin(), std::plus());
        std::ranges::transform(group.antibodySquares, joining.antibodySquares, group.antibodySquares.begin(),
                               std::plus());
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
    std::vector<Lineage> lineages_;
    std::vector<int> groupOfPiece_;
    GrowingGroup all_;
    Splits splits_;
};

}  // namespace

bool lineagesPart(const Lineage& first, const Lineage& second) {
    const auto [one, other] = std::ranges::mismatch(first, second);
    return one != first.end() && other != second.end();
}

GroupingSpace groupingSpace(const Points& components, Seed seed, const Task& task, int mostInGraph) {
    constexpr int neighboursInGraph = 9;  // So that a type of ten cells can keep to itself.
    GroupingSpace space;
    for (int cell = 0; cell < components.count() && std::ssize(space.cells) < mostInGraph; ++cell) {
        if (!repeatsTheCellBefore(components, cell)) space.cells.push_back(cell);
    }
    space.axes = eveningAxes(components.select(space.cells), seed.stream("sample"), task.part(0, 0.1));
    space.directions = evenedDirections(components, space.cells, space.axes, task.quiet());
    // Any near cells serve to find the pieces, so a rough search is enough.
    const Neighbours neighbours = nearestNeighbours(
        space.directions, {.k = neighboursInGraph, .recall = 0.6, .seed = seed}, task.part(0.1, 0.95));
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
        const std::vector<int> nearest =
            lloyd(space.directions, grid, std::move(centres), {.maxIterations = 3}).centreOf;
        cuts[run] = followLinks(space.graph, numberBySize(nearest));
    });
    addTheOtherCells(cuts, components, space, task.part(0.8, 1));
    return cuts;
}

SupportedGroups mergeUnsupported(const Partition& pieces, const GroupingSpace& space, const CountMatrix& chosen,
                                 const Features& features, std::span<const double> strengths, const Task& task,
                                 FurtherEvidence further) {
    std::vector<GrowingGroup> groups = groupsOfPieces(pieces, space, chosen, features, task);
    addAntibodySums(groups, pieces, space.cells, further);
    GroupMerger merger(pieces, std::move(groups), std::move(further.lineages));
    // A group gains support as it grows, so a finer level's lack of it must not decide a coarser one.
    std::vector<int> within(pieces.clusters());
    std::vector<GroupMerger> byStrength;
    for (const double strength : strengths) {
        if (byStrength.size() + 1 == strengths.size()) merger.forgetTypes();
        merger.mergeBelow(strength, false, within, task.quiet());
        byStrength.push_back(merger);
    }
    SupportedGroups found{pieces.clusters(), std::vector<SupportedLevel>(strengths.size())};
    for (std::size_t level = strengths.size(); level-- > 0;) {
        byStrength[level].mergeBelow(strengths[level], true, within, task.quiet());
        within = byStrength[level].groupOfPiece();
        found.levels[level] = byStrength[level].level(features);
    }
    return found;
}

}  // namespace cellproof
