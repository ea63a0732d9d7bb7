#include "study/stages/heatmap_arrangement.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "base/select.hpp"
#include "base/split.hpp"
#include "base/text.hpp"
#include "cluster/dendrogram.hpp"
#include "markers/expression.hpp"
#include "study/stages/colours.hpp"
#include "study/stages/gene_choice.hpp"
#include "study/stages/markers.hpp"
#include "study/study.hpp"
#include "study/wording.hpp"

namespace cellproof {
namespace {

using Notes = std::vector<std::string>;

std::vector<int> topMarkers(const Markers& markers, const HeatmapRequest& request) {
    std::vector<int> genes;
    std::set<int> taken;
    for (const std::vector<Marker>& top : markers.tables[markers.tableOf.at(request.partition)].top) {
        int wanted = request.markers;
        for (const Marker& marker : top) {
            if (wanted <= 0 || !taken.insert(marker.gene).second) continue;
            genes.push_back(marker.gene);
            --wanted;
        }
    }
    return genes;
}

std::vector<int> listedHeatmapGenes(const GeneIndex& index, const std::string& list, Notes& notes) {
    constexpr std::string_view separators = " \t\r\n,;\"'[]";
    std::vector<int> genes;
    std::vector<std::string> unknown;
    std::set<int> taken;
    for (const std::string& name : splitWords(list, separators)) {
        if (const auto gene = index.find(name); !gene) {
            unknown.push_back(inQuotes(name));
        } else if (taken.insert(*gene).second) {
            genes.push_back(*gene);
        }
    }
    if (!unknown.empty()) notes.push_back("Not among the genes of this input: " + listOf(unknown, 20) + ".");
    return genes;
}

std::vector<int> chooseHeatmapGenes(const Study& study, const HeatmapRequest& request, Notes& notes) {
    const Markers& markers = study.get<Markers>();
    std::vector<int> genes = request.genes == "selected" ? study.get<GeneChoice>().features.genes
                             : request.genes == "list"
                                 ? listedHeatmapGenes(study.get<Colours>().index, request.list, notes)
                                 : topMarkers(markers, request);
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

HeatmapOrder unchanged(int count) {
    HeatmapOrder axis{std::vector<int>(count), {}};
    std::iota(axis.order.begin(), axis.order.end(), 0);
    return axis;
}

HeatmapOrder byCluster(int count, const Partition& partition) {
    HeatmapOrder axis = unchanged(count);
    std::ranges::stable_sort(axis.order, {}, [&](int cell) {
        return partition.clusterOf[cell] == unassigned ? partition.clusters() : partition.clusterOf[cell];
    });
    return axis;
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

}  // namespace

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

Json arrangeHeatmap(const Study& study, const HeatmapRequest& request, const Task& task) {
    Notes notes;
    std::vector<int> genes = chooseHeatmapGenes(study, request, notes);
    Json answer = {{"notes", notes}, {"genes", Json::array()}};
    if (genes.empty()) return answer;

    const Points rows = heatmapRows(study.get<Cells>(), genes, request.zScores);
    const HeatmapOrder down = request.geneTree && rows.count() > 1
                                  ? byTree(linkPoints(rows, Linkage::average, Distance::correlation, task))
                                  : unchanged(rows.count());
    const HeatmapOrder across = request.cellTree
                                    ? byTree(linkPoints(transposed(rows), Linkage::ward, Distance::euclidean, task))
                                    : byCluster(rows.dimensions(), *study.partition(request.partition));
    genes = selectFrom(genes, down.order);
    answer["genes"] = selectFrom(study.survey().genes.symbols, genes);
    answer["cells"] = across.order;
    answer["gene_tree"] = down.tree;
    answer["cell_tree"] = across.tree;
    answer["values"] = "heatmap_values/" + jsonText({{"genes", genes}, {"z_scores", request.zScores}});
    answer["id"] = std::to_string(std::hash<std::string>{}(jsonText(answer)));
    return answer;
}

}  // namespace cellproof
