#include "features/continuum/continuum.hpp"
#include "features/genes/gene_classes.hpp"
#include "markers/expression.hpp"
#include "study/cell_set.hpp"

namespace cellproof {
namespace {

std::string unknownRootGene(const Source& source, const std::string& name) {
    return source.name() + " has no gene " + inQuotes(name) +
           ", so pseudotime cannot start from it. Give the symbol or id of a gene that the earliest cells have.";
}

void wishByGene(RootWish& wish, const Source& source, const Cells& cells, const Partition& partition) {
    const std::optional<int> gene = source.index().find(wish.gene);
    if (!gene) {
        wish.refusal = unknownRootGene(source, wish.gene);
        return;
    }
    wish.gene = source.geneName(*gene);
    wish.levels = geneExpression(cells.counts, cells.measures.total, *gene);
    std::vector<double> means(partition.clusters());
    for (int cell = 0; cell < partition.cells(); ++cell) {
        if (const int cluster = partition.clusterOf[cell]; cluster != unassigned)
            means[cluster] += wish.levels[cell] / static_cast<double>(partition.sizes[cluster]);
    }
    // A marker of the start can be higher still in an unrelated type.
    const double least = means.empty() ? 0 : std::ranges::max(means) / 2;
    wish.clusters = itemsWhere(placesSortedBy(means.size(), [&](int cluster) { return -means[cluster]; }),
                               [&](int cluster) { return means[cluster] > least; });
    if (wish.clusters.empty()) wish.refusal = "No kept cell has the root gene " + wish.gene + ". Choose another gene.";
}

std::string encodedRootCell(const Study& study, const std::string& id) {
    if (study.seal().closed()) {
        throw InputError(
            "A root cell cannot be named while the key is sealed, because its barcode could give a label "
            "away. Choose a root gene or cluster.");
    }
    if (study.find<Loaded>() == nullptr) throw InputError("Run the study before you choose a root cell.");
    const auto& loaded = study.get<Loaded>();
    const std::vector<int> places = placesWhere(
        loaded.origin.size(), [&](int place) { return study.seal().identity(loaded.origin[place]).value().id == id; });
    if (places.empty())
        throw InputError("No cell of the study is called " + inQuotes(id) +
                         ". Give the root cell as cells.csv has it.");
    if (places.size() > 1)
        throw InputError("Several samples have a cell " + inQuotes(id) + ". Choose another root cell, or a root gene.");
    return encodeLoadedCells(loaded, places);
}

/// For a click on the map, which knows a cell's place among the kept ones and needs no barcode.
std::string encodedKeptCell(const Study& study, const Json& place) {
    const Cells* cells = study.find<Cells>();
    if (cells == nullptr) throw InputError("Run the study before you choose a root cell.");
    if (!place.is_number_integer() || place < 0 || place >= cells->count())
        throw InputError("The study has no cell at place " + jsonText(place) + ". Choose another root cell.");
    return encodeCells(study.get<Loaded>(), *cells, std::array{place.get<int>()});
}

}  // namespace

RootWish rootWishOf(const ContinuumSettings& settings, const Source& source, const Loaded& loaded, const Cells& cells,
                    const Partition& partition, const Texts& names) {
    RootWish wish;
    if (const auto& gene = settings.rootGene()) {
        wish = {.by = "gene", .gene = *gene};
        wishByGene(wish, source, cells, partition);
    } else if (const auto& name = settings.rootCluster()) {
        wish.by = "cluster";
        wish.clusters = placesWhere(names.size(), [&](int cluster) {
            return std::to_string(cluster) == *name || lowerCase(names[cluster]) == lowerCase(*name);
        });
        if (wish.clusters.empty()) {
            wish.refusal = "No cluster has the number or name " + inQuotes(*name) +
                           ", so pseudotime cannot start in it. names.csv lists the clusters.";
        }
    } else if (const auto& cell = settings.rootCell()) {
        wish.by = "cell";
        const std::vector<int> kept = decodeCells(loaded, cells, *cell).value_or(std::vector<int>());
        if (kept.empty() || partition.clusterOf[kept[0]] == unassigned) {
            wish.refusal =
                "The root cell is in none of the study's clusters: it may have been set aside. Choose another.";
        } else {
            wish.cell = kept[0];
            wish.clusters = {partition.clusterOf[kept[0]]};
        }
    }
    return wish;
}

RootGuide::RootGuide(const Source& source, const Cells& cells, const Partition& partition)
    : scores(partition.clusters()) {
    constexpr int cellsPerCluster = 300;
    std::vector<bool> isRibosomal(source.genes().count());
    for (const int gene : genesOfClass("ribosomal", source)) isRibosomal[gene] = true;
    std::vector<double> detected(partition.clusters());
    std::vector<int> seen(partition.clusters());
    for (int cell = 0; cell < partition.cells(); ++cell) {
        const int cluster = partition.clusterOf[cell];
        if (cluster == unassigned || ++seen[cluster] > cellsPerCluster) continue;
        const double sampled = std::min(partition.sizes[cluster], cellsPerCluster);
        detected[cluster] += cells.counts.detected(cell) / sampled;
        cells.counts.forEachEntry(cell, [&](int gene, float count) {
            if (isRibosomal[gene]) scores[cluster] += count / cells.measures.total[cell] / sampled;
        });
    }
    by = std::ranges::any_of(scores, [](double share) { return share > 0; }) ? "ribosomes" : "genes";
    if (by == "genes") scores = detected;
}

int RootGuide::rootOf(const ClusterTree& tree) const {
    constexpr double endsAdvantage = 1.1;  // A start is more often an end, and the next stretch is much like it.
    return std::ranges::max(tree.trunk, {}, [&](int cluster) {
        const auto ways = std::ranges::count_if(tree.neighboursOf(cluster),
                                                [&](int next) { return std::ranges::count(tree.trunk, next) > 0; });
        return scores[cluster] * (ways == 1 ? endsAdvantage : 1);
    });
}

void setRoot(Study& study, const Json& command, const Task& /*task*/) {
    if (!study.hasInput()) throw InputError("Open the counts before you choose a root.");
    const Json gene = command.value("gene", Json()), cluster = command.value("cluster", Json());
    Json cell = command.value("cell", Json());
    if (std::ranges::count(std::array{gene, cluster, cell}, Json()) < 2)
        throw InputError("Choose one root: a gene, a cluster or a cell.");
    if (!gene.is_null() && !study.source().index().find(gene.get<std::string>()))
        throw InputError(unknownRootGene(study.source(), gene));
    if (!cell.is_null()) cell = cell.is_number() ? encodedKeptCell(study, cell) : encodedRootCell(study, cell);
    study.setPlan(study.plan().with(ContinuumSettings::place,
                                    {{"find", true},
                                     {"root_gene", gene},
                                     {"root_cluster", cluster.is_number() ? Json(jsonText(cluster)) : cluster},
                                     {"root_cell", cell}}));
}

}  // namespace cellproof
