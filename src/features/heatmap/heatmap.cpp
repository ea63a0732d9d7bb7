#include "model/heatmap.hpp"
#include "base/column_numbers.hpp"
#include "cluster/dendrogram.hpp"
#include "features/genes/genes.hpp"
#include "features/markers/markers.hpp"
#include "markers/expression.hpp"
#include "score/contingency.hpp"

namespace cellproof {
namespace {

constexpr int mostHeatmapGenes = 4000;
constexpr int mostHeatmapCells = 4000;
constexpr int mostHeatmapValues = 4'000'000;
// A column with more is one of ids, which would tell nothing but could give a cell's sample away.
constexpr std::size_t mostHeatmapLevels = 200;
// No more different numbers than this are taken for names, as of batches.
constexpr std::size_t mostNumberedBatches = 20;

std::vector<int> chooseHeatmapGenes(const Study& study, const model::HeatmapRequest& request, Texts& notes) {
    std::vector<int> genes;
    if (request.genes == "selected") {
        genes = study.get<GeneChoice>().features.genes;
    } else if (request.genes == "list") {
        const GeneList list = study.source().readGenes(request.list);
        if (!list.unknown.empty())
            notes.push_back("Not among the genes of this input: " + listOf(listFrom(list.unknown, inQuotes), 20) + ".");
        genes = list.genes;
    } else {
        std::set<int> taken;
        for (const std::vector<Marker>& top : study.get<Markers>().find(request.partition)->top) {
            int wanted = request.markers;
            for (const Marker& marker : top) {
                if (wanted <= 0 || !taken.insert(marker.gene).second) continue;
                genes.push_back(marker.gene);
                --wanted;
            }
        }
    }
    if (genes.size() > mostHeatmapGenes) {
        notes.push_back("Only the first " + withCommas(mostHeatmapGenes) + " of " + countOf(std::ssize(genes), "gene") +
                        " are shown.");
        genes.resize(mostHeatmapGenes);
    }
    return genes;
}

void standardise(std::span<float> values) {
    const double count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    double squares = 0;
    for (const float value : values) squares += (value - mean) * (value - mean);
    const double deviation = std::sqrt(squares / (count - 1));
    for (float& value : values) value = deviation > 0 ? static_cast<float>((value - mean) / deviation) : 0;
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

HeatmapOrder byCluster(int count, const Partition& partition) {
    return {placesSortedBy(count, [&](int cell) { return groupOf(partition, cell); })};
}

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
    Points rows(count, std::min({cells.count(), mostHeatmapCells, mostHeatmapValues / count}));
    std::vector<int> rowOf(cells.counts.genes(), -1);
    for (int row = 0; row < count; ++row) rowOf[genes[row]] = row;
    for (int cell = 0; cell < rows.dimensions(); ++cell) {
        cells.counts.forEachEntry(cell, [&](int gene, float value) {
            if (rowOf[gene] < 0) return;
            rows.row(rowOf[gene])[cell] = static_cast<float>(expressionOf(value / cells.measures.total[cell]));
        });
    }
    for (int row = 0; zScores && row < count; ++row) standardise(std::span(rows.row(row), rows.dimensions()));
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
                                    : byCluster(rows.dimensions(), *study.partitions().find(request.partition));
    genes = selectFrom(genes, down.order);
    answer.genes = selectFrom(study.source().genes().symbols, genes);
    answer.cells = across.order;
    answer.geneTree = down.tree;
    answer.cellTree = across.tree;
    answer.values = "heatmap_values/" + jsonText({{"genes", genes}, {"z_scores", request.zScores}});
    answer.id = std::to_string(std::hash<std::string>{}(answerOf(answer)));
    return answerOf(answer);
}

Answer askForHeatmap(std::string_view text, const Markers& markers) {
    const auto request = fromJson<model::HeatmapRequest>(Json::parse(text));
    if (markers.find(request.partition) == nullptr) return NoAnswer::noSuchThing;
    return Deferred{markers.serial,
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

bool isHeatmapMeasure(const Annotation& column) {
    return isMeasure(column, mostNumberedBatches);
}

bool fitsHeatmap(const Annotation& column) {
    return column.levels.size() > 1 && (column.levels.size() <= mostHeatmapLevels || isHeatmapMeasure(column));
}

std::vector<model::HeatmapColumn> heatmapColumns(const Study& study, const Cells& /*ready*/) {
    std::vector<model::HeatmapColumn> list;
    for (const Annotation* column : study.seal().shownColumns()) {
        if (fitsHeatmap(*column)) list.push_back({column->name, isHeatmapMeasure(*column) ? Texts() : column->levels});
    }
    return list;
}

/// Each cell's level or number, NaN where it has none.
Answer heatmapColumn(std::string_view name, const Study& study, const Cells& cells) {
    const Annotation* column = study.seal().shown(name);
    if (column == nullptr || !fitsHeatmap(*column)) return NoAnswer::noSuchThing;
    if (isHeatmapMeasure(*column)) return asFloats(selectFrom(numbersIn(*column), cells.origin));
    std::vector<float> levels = asFloats(selectFrom(column->levelOf, cells.origin));
    std::ranges::replace(levels, static_cast<float>(unassigned), NAN);
    return levels;
}

}  // namespace

void addHeatmap(Catalogue& catalogue) {
    catalogue.query("heatmap/", askForHeatmap);
    catalogue.query("heatmap_values/", heatmapValues);
    catalogue.query("heatmap_columns", heatmapColumns);
    catalogue.query("heatmap_column/", heatmapColumn);
}

}  // namespace cellproof
