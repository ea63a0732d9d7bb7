#include "model/heatmap.hpp"
#include "cluster/dendrogram.hpp"
#include "features/genes/genes.hpp"
#include "markers/expression.hpp"
#include "plots/cell_heatmap.hpp"
#include "study/feature.hpp"

namespace cellproof {
namespace {

constexpr int mostHeatmapGenes = 4000;
constexpr int mostHeatmapValues = 4'000'000;

std::vector<int> chooseHeatmapGenes(const Study& study, const model::HeatmapRequest& request, Texts& notes) {
    std::vector<int> genes =
        request.genes.empty() ? study.get<GeneChoice>().features.genes : study.source().findGenes(request.genes).genes;
    if (genes.size() > mostHeatmapGenes) {
        notes.push_back("Only the first " + withCommas(mostHeatmapGenes) + " of " + countOf(std::ssize(genes), "gene") +
                        " are shown.");
        genes.resize(mostHeatmapGenes);
    }
    return genes;
}

Points transposed(const Points& rows) {
    Points columns(rows.dimensions(), rows.count());
    for (int row = 0; row < rows.count(); ++row) {
        for (int column = 0; column < columns.count(); ++column) columns.row(column)[row] = rows.row(row)[column];
    }
    return columns;
}

struct HeatmapOrder {
    std::vector<int> order;
    std::vector<float> tree;
};

HeatmapOrder byTree(const Dendrogram& merges) {
    HeatmapOrder axis{leafOrder(merges), {}};
    std::vector<float> places(axis.order.size()), heights(axis.order.size());
    for (int place = 0; place < std::ssize(axis.order); ++place) places[axis.order[place]] = place + .5f;
    const double root = merges.back().height;
    for (const Merge& merge : merges) {
        places.push_back((places[merge.left] + places[merge.right]) / 2);
        heights.push_back(root > 0 ? static_cast<float>(merge.height / root) : 0);
        axis.tree.insert(axis.tree.end(), {places[merge.left], heights[merge.left], places[merge.right],
                                           heights[merge.right], heights.back()});
    }
    return axis;
}

/// A row for each gene, with its expression in as many of the first cells as the limits allow. The cells are shuffled,
/// so those are a uniform sample. z-scores are among those cells, and 0 for a constant gene.
Points heatmapRows(const Cells& cells, std::span<const int> genes, bool zScores) {
    const int count = static_cast<int>(genes.size());
    Points rows(count, std::min({cells.count(), plots::mostHeatmapCells, mostHeatmapValues / count}));
    std::vector<int> rowOf(cells.counts.genes(), -1);
    for (int row = 0; row < count; ++row) rowOf[genes[row]] = row;
    for (int cell = 0; cell < rows.dimensions(); ++cell) {
        cells.counts.forEachEntry(cell, [&](int gene, float value) {
            if (rowOf[gene] < 0) return;
            rows.row(rowOf[gene])[cell] = static_cast<float>(expressionOf(value / cells.measures.total[cell]));
        });
    }
    for (int row = 0; zScores && row < count; ++row) plots::standardise(std::span(rows.row(row), rows.dimensions()));
    return rows;
}

Answer arrangeHeatmap(const Study& study, const model::HeatmapRequest& request, const Task& task) {
    model::Heatmap answer;
    std::vector<int> genes = chooseHeatmapGenes(study, request, answer.notes);
    if (genes.empty()) return answerOf(answer);
    const Points rows = heatmapRows(study.get<Cells>(), genes, request.zScores);
    const HeatmapOrder down = request.geneTree && rows.count() > 1
                                  ? byTree(linkPoints(rows, Linkage::average, Distance::correlation, task))
                                  : HeatmapOrder{allPlaces(rows.count())};
    const HeatmapOrder across = request.cellTree
                                    ? byTree(linkPoints(transposed(rows), Linkage::ward, Distance::euclidean, task))
                                    : HeatmapOrder{allPlaces(rows.dimensions())};
    genes = selectFrom(genes, down.order);
    answer.genes = selectFrom(study.source().genes().symbols, genes);
    answer.cells = across.order;
    answer.geneTree = down.tree;
    answer.cellTree = across.tree;
    answer.values = "heatmap_values/" + jsonText({{"genes", genes}, {"z_scores", request.zScores}});
    return answerOf(answer);
}

Answer askForHeatmap(std::string_view text, const GeneChoice& choice) {
    const auto request = fromJson<model::HeatmapRequest>(Json::parse(text));
    return Deferred{choice.serial,
                    [request](const Study& later, const Task& task) { return arrangeHeatmap(later, request, task); }};
}

Answer heatmapValues(std::string_view text, const Cells& cells) {
    const Json given = Json::parse(text);
    const std::vector<int> genes = given.at("genes");
    const auto unknown = [&](int gene) { return gene < 0 || gene >= cells.counts.genes(); };
    if (genes.empty() || genes.size() > mostHeatmapGenes || std::ranges::any_of(genes, unknown))
        return NoAnswer::noSuchThing;
    const Points rows = heatmapRows(cells, genes, given.at("z_scores"));
    return flatRows(rows, rows.dimensions());
}

}  // namespace

void addHeatmap(Catalogue& catalogue) {
    catalogue.query("heatmap/", askForHeatmap);
    catalogue.query("heatmap_values/", heatmapValues);
}

}  // namespace cellproof
