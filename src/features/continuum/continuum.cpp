#include "features/continuum/continuum.hpp"

#include "features/evidence/evidence.hpp"
#include "features/maps/maps.hpp"
#include "refine/pseudotime.hpp"

namespace cellproof {
namespace {

/// That with a person's root first.
std::vector<Continuum> rootedTrees(const std::vector<ClusterTree>& trees, std::span<const Border> borders,
                                   const RootWish& wish, const RootGuide& guide) {
    std::vector<Continuum> rooted;
    for (const int cluster : wish.clusters) {
        if (std::optional<ClusterTree> tree = treeFromRoot(cluster, trees, borders)) {
            rooted.push_back({std::move(*tree), cluster, wish.by});
            break;
        }
    }
    // Of several clusters with the name, the one that looks most like a start.
    if (wish.by == "cluster" && !rooted.empty()) {
        rooted[0].root =
            std::ranges::max(itemsWhere(wish.clusters, [&](int cluster) { return rooted[0].tree.has(cluster); }), {},
                             [&](int cluster) { return guide.scores[cluster]; });
    }
    for (const ClusterTree& tree : trees) {
        if (tree.isContinuum && (rooted.empty() || !rooted[0].tree.has(tree.clusters[0])))
            rooted.push_back({tree, guide.rootOf(tree), guide.by});
    }
    return rooted;
}

int rootCellOf(const Continuum& continuum, const DiffusionAlongTree& diffusion, const RootWish& wish) {
    if (continuum.rootBy == "cell" && wish.cell && std::ranges::binary_search(diffusion.cells(), *wish.cell))
        return *wish.cell;
    std::vector<int> candidates = diffusion.cellsIn(continuum.root);
    // A person's merge can make a cluster of parts that no link joins.
    if (candidates.empty()) candidates = diffusion.cells();
    if (continuum.rootBy == "gene") candidates = diffusion.whereHighest(std::move(candidates), wish.levels);
    return diffusion.tipAmong(candidates);
}

/// By ascending pseudotime. A large cluster gives only a sample, so that it does not take up most stretches.
std::vector<int> cellsAlong(std::span<const int> clusters, const DiffusionAlongTree& diffusion,
                            std::span<const double> pseudotime) {
    constexpr int cellsPerCluster = 500;
    std::vector<int> cells;
    for (const int cluster : clusters) {
        const std::vector<int> members = diffusion.cellsIn(cluster);
        appendAll(cells, members | std::views::take(cellsPerCluster));
    }
    std::ranges::stable_sort(cells, {}, [&](int cell) { return pseudotime[cell]; });
    return cells;
}

/// Gives each cell of the tree outside the sketch the mean time of its stand-ins there. Returns how many got one.
int timePlacedCells(std::vector<double>& pseudotime, const ClusterTree& tree, const Partition& partition,
                    const Graph& graph, const Placement& placement) {
    const auto isInTree = [&](int cell) { return tree.has(partition.clusterOf[cell]); };
    int timed = 0;
    for (int cell = 0; cell < partition.cells(); ++cell) {
        if (placement.nearestInSketch(cell) == cell || !std::isnan(pseudotime[cell]) || !isInTree(cell)) continue;
        double sum = 0, weights = 0;
        for (const auto [standIn, weight] : graph.edgesOf(cell)) {
            if (std::isnan(pseudotime[standIn]) || !isInTree(standIn)) continue;
            sum += weight * pseudotime[standIn];
            weights += weight;
        }
        if (weights == 0) continue;
        pseudotime[cell] = sum / weights;
        ++timed;
    }
    return timed;
}

Continua findContinua(const ContinuumSettings& settings, const Source& source, const Loaded& loaded, const Cells& cells,
                      const Space& space, const NeighbourGraph& neighbours, const Partitions& partitions,
                      const Names& names, const Evidence& evidence, const Task& task) {
    const Partition& partition = *partitions.current()->partition;
    RootWish wish = rootWishOf(settings, source, loaded, cells, partition, names.shown(partitions.current()->name));
    if (wish.cell) wish.cell = neighbours.placement.nearestInSketch(*wish.cell);
    const std::vector<bool> doubtful = listFrom(evidence.cards, [](const model::EvidenceCard& card) {
        return card.verdict == "poor" || card.verdict == "doublets";
    });
    const Graph graph = neighbours.ofAllCells();
    Continua continua;
    continua.borders = findBorders(space.points, graph, partition, task.part(0, 0.2));
    continua.found = rootedTrees(joinClusters(continua.borders, partition.sizes, doubtful), continua.borders, wish,
                                 RootGuide(source, cells, partition));
    continua.rootGene = wish.gene;
    continua.rootRefusal = wish.refusal;
    if (!wish.clusters.empty() && (continua.found.empty() || continua.found[0].rootBy != wish.by))
        continua.loneRoot = wish.clusters[0];

    continua.pseudotime.assign(cells.count(), NAN);
    const double share = 0.8 / std::max<double>(1, continua.found.size());
    for (double done = 0.2; Continuum& continuum : continua.found) {
        const DiffusionAlongTree diffusion(graph, partition, continuum.tree, continua.borders,
                                           task.part(done, done + share));
        done += share;
        const std::vector<double> times = diffusion.pseudotimeFrom(rootCellOf(continuum, diffusion, wish));
        continuum.cells = static_cast<int>(times.size());
        for (int node = 0; node < continuum.cells; ++node) continua.pseudotime[diffusion.cells()[node]] = times[node];
        continuum.cells += timePlacedCells(continua.pseudotime, continuum.tree, partition, graph, neighbours.placement);
        for (std::vector<int>& clusters : branchesOf(continuum.tree, continuum.root, partition.sizes))
            continuum.branches.push_back({std::move(clusters)});
        task.quiet().forEach(continuum.branches.size(), [&](std::size_t place, int) {
            Continuum::Branch& branch = continuum.branches[place];
            branch.genes = geneTrends(cells.counts, cells.measures.total,
                                      cellsAlong(branch.clusters, diffusion, continua.pseudotime));
        });
    }
    return continua;
}

}  // namespace

void addContinuum(Catalogue& catalogue) {
    catalogue.settings<ContinuumSettings>(235);
    catalogue.stage(
        {.place = 390,
         .name = "continuum",
         .title = "Looking for continua",
         .wanted = [](const Study& study) { return reachesEnd(study) && study.settings<ContinuumSettings>().find(); },
         .cost = [](const Workload& size) { return 0.05 + 1e-5 * size.cells; }},
        findContinua);
    catalogue.command("set_root", {setRoot});
    catalogue.query("pseudotime", [](const Continua& continua) { return asFloats(continua.pseudotime); });
    addContinuumTexts(catalogue);
    addContinuumFindings(catalogue);
}

}  // namespace cellproof
