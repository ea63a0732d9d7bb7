#include "features/clusters/clusters.hpp"
#include "markers/atlas_naming.hpp"
#include "refine/directions.hpp"
#include "study/knowledge.hpp"

namespace cellproof {
namespace {

/// Numbers the halves of group g as 2g and 2g + 1. A large group has many pieces, which already part its types.
std::vector<int> halvesOf(const Partition& groups, const Points& points, const Task& task) {
    constexpr int smallestHalf = 8, largestGroup = 1000;
    std::vector<int> halfOf = listFrom(groups.clusterOf, [](int group) { return 2 * group; });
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

}  // namespace

PieceMerger::PieceMerger(const SupportSettings& settings, const Source& source, const Cells& cells,
                         const GeneChoice& genes, const Space& space)
    : strengths_(settings.strengths()),
      cells_(cells),
      features_(genes.features),
      space_(space),
      atlas_(settings.keepTypesApart() ? atlasViewOf(source.genes()) : std::nullopt) {}

std::vector<Lineage> PieceMerger::lineagesOf(const Partition& groups, float firmness, const Task& task) const {
    const AtlasNaming naming(*atlas_, atlas_->profilesOf(cells_.counts, cells_.measures.total, groups, task));
    std::vector<Lineage> lineages;
    for (int group = 0; group < groups.clusters(); ++group)
        lineages.push_back(naming.name(group).firmLineage(atlas_->atlas(), firmness));
    return lineages;
}

bool PieceMerger::cutMixedGroups(const Partition& groups, Partition& pieces, std::vector<Lineage>& lineages,
                                 const Task& task) const {
    const std::vector<int> halfOf = halvesOf(groups, space_.points, task);
    const Partition halves = numberBySize(halfOf);
    const std::vector<Lineage> named = lineagesOf(halves, AtlasNaming::leastLead, task);
    std::vector<Lineage> ofHalf(2 * groups.sizes.size());
    for (int cell = 0; cell < groups.cells(); ++cell) {
        if (ofHalf[halfOf[cell]].empty()) ofHalf[halfOf[cell]] = named[halves.clusterOf[cell]];
    }
    std::vector<int> pieceOf = pieces.clusterOf;
    for (int cell = 0; cell < groups.cells(); ++cell) {
        if (lineagesPart(ofHalf[halfOf[cell]], ofHalf[halfOf[cell] ^ 1]))
            pieceOf[cell] = pieces.clusters() + halfOf[cell];
    }
    if (pieceOf == pieces.clusterOf) return false;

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
        return mergeUnsupported(pieces, space, cells_.counts, features_, strengths_, part,
                                {lineages, &space_.points, space_.antibodyAxes});
    };
    SupportedGroups found = merged(task);
    if (atlas_ && cutMixedGroups(found.levels[1].partition, pieces, lineages, task.quiet()))
        found = merged(task.quiet());
    return found;
}

}  // namespace cellproof
