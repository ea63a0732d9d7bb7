#include "features/clusters/clusters.hpp"
#include "markers/atlas_naming.hpp"
#include "matrix/gene_selection.hpp"
#include "refine/directions.hpp"
#include "study/knowledge.hpp"

namespace cellproof {
namespace {

/// Numbers the halves of group g as 2g and 2g + 1. A large group has many pieces, which already part its types.
std::vector<int> halvesOf(const Partition& groups, const Points& points, const Task& task) {
    constexpr int smallestHalf = 8, largestGroup = 1000;
    std::vector<int> halfOf = listFrom(groups.clusterOf.list(), [](int group) { return 2 * group; });
    for (int group = 0; group < groups.clusters(); ++group) {
        if (groups.sizes[group] < 2 * smallestHalf || groups.sizes[group] > largestGroup) continue;
        const auto cells = placesWhere(groups.cells(), [&](int cell) { return groups.clusterOf[cell] == group; });
        Points own = points.select(cells);
        scaleToUnitLength(own);
        const Partition halves = kmeans(own, {.clusters = 2, .starts = 3, .maxIterations = 20}, task).partition;
        if (halves.sizes.back() < smallestHalf) continue;
        for (int place = 0; place < halves.cells(); ++place) halfOf[cells[place]] += halves.clusterOf[place];
    }
    return halfOf;
}

/// The finest level is placed and the others follow it, so that each stays made of whole groups of the one before.
void extendLevels(std::vector<SupportedLevel>& levels, const Placement& placement, const Task& task) {
    const Partition finest = levels.front().partition;
    const std::vector<int> placed = placement.extendGroups(finest.clusterOf.list(), task);
    for (SupportedLevel& level : levels) {
        std::vector<int> groupOfFinest(finest.clusters()), renumbered(level.partition.clusters());
        for (int cell = 0; cell < finest.cells(); ++cell)
            groupOfFinest[finest.clusterOf[cell]] = level.partition.clusterOf[cell];
        const std::vector<int> groupOf = selectFrom(groupOfFinest, placed);
        level.partition = numberBySize(groupOf);
        for (int cell = 0; cell < level.partition.cells(); ++cell)
            renumbered[groupOf[cell]] = level.partition.clusterOf[cell];
        for (Split& split : level.splits) {
            split.groups = {renumbered[split.groups[0]], renumbered[split.groups[1]]};
            if (split.groups[0] < split.groups[1]) continue;
            std::ranges::reverse(split.groups);
            std::ranges::reverse(split.genes);
        }
    }
}

}  // namespace

PieceMerger::PieceMerger(const SupportSettings& settings, const Source& source, const Cells& cells,
                         const GeneChoice& genes, const Space& space, Placement placement, const Task& task)
    : strengths_(settings.strengths()),
      placement_(std::move(placement)),
      counts_(cells.counts.selectCells(placement_.onSketch(allPlaces(cells.count()))).inReadingOrder(task)),
      chosen_(selectGenes(counts_, genes.features.genes, task)),
      totals_(placement_.onSketch(cells.measures.total)),
      features_{.genes = genes.features.genes, .cellFactor = placement_.onSketch(genes.features.cellFactor)},
      points_(placement_.onSketch(space.points)),
      antibodyAxes_(space.antibodyAxes),
      atlas_(settings.keepTypesApart() ? atlasViewOf(source) : std::nullopt) {}

std::vector<Lineage> PieceMerger::lineagesOf(const Partition& groups, float firmness, const Task& task) const {
    const AtlasNaming naming(*atlas_, atlas_->profilesOf(counts_, totals_, groups, task));
    std::vector<Lineage> lineages;
    for (int group = 0; group < groups.clusters(); ++group)
        lineages.push_back(naming.name(group).firmLineage(atlas_->atlas(), firmness));
    return lineages;
}

bool PieceMerger::cutMixedGroups(const Partition& groups, Partition& pieces, std::vector<Lineage>& lineages,
                                 const Task& task) const {
    const std::vector<int> halfOf = halvesOf(groups, points_, task);
    const Partition halves = numberBySize(halfOf);
    const std::vector<Lineage> named = lineagesOf(halves, AtlasNaming::leastLead, task);
    std::vector<Lineage> ofHalf(2 * groups.sizes.size());
    for (int cell = 0; cell < groups.cells(); ++cell) {
        if (ofHalf[halfOf[cell]].empty()) ofHalf[halfOf[cell]] = named[halves.clusterOf[cell]];
    }
    const std::vector<int> cut = placesWhere(
        groups.cells(), [&](int cell) { return lineagesPart(ofHalf[halfOf[cell]], ofHalf[halfOf[cell] ^ 1]); });
    if (cut.empty()) return false;
    std::vector<int> pieceOf = pieces.clusterOf.list();
    for (const int cell : cut) pieceOf[cell] = pieces.clusters() + halfOf[cell];

    appendAll(lineages, ofHalf);
    pieces = numberBySize(pieceOf);
    std::vector<int> before(pieces.clusters());
    for (int cell = 0; cell < groups.cells(); ++cell) before[pieces.clusterOf[cell]] = pieceOf[cell];
    lineages = selectFrom(lineages, before);
    return true;
}

SupportedGroups PieceMerger::merge(const Partition& given, const GroupingSpace& space, const Task& task) const {
    Partition pieces = given;
    // There are many pieces, so one must lead by twice the usual before it stays apart.
    std::vector<Lineage> lineages =
        atlas_ ? lineagesOf(pieces, 2 * AtlasNaming::leastLead, task.quiet()) : std::vector<Lineage>();
    const auto merged = [&](const Task& part) {
        return mergeUnsupported(pieces, space, chosen_, features_, strengths_, part,
                                {lineages, &points_, antibodyAxes_});
    };
    SupportedGroups found = merged(task);
    if (atlas_ && cutMixedGroups(found.levels[1].partition, pieces, lineages, task.quiet()))
        found = merged(task.quiet());
    extendLevels(found.levels, placement_, task.quiet());
    return found;
}

}  // namespace cellproof
