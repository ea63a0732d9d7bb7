#include "study/stages/heatmap.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/select.hpp"
#include "study/queries.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/colours.hpp"
#include "study/stages/gene_choice.hpp"
#include "study/stages/heatmap_arrangement.hpp"
#include "study/stages/markers.hpp"
#include "study/stages/open_columns.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

// A column with more is one of ids, which would tell nothing but could give a cell's sample away.
constexpr std::size_t mostLevels = 200;
// Fewer different numbers are taken for names, as of batches.
constexpr std::size_t fewestMeasures = 21;

/// The number that each level stands for, or nothing if the column is not a measure.
std::vector<float> measuresOf(const Annotation& column) {
    if (column.levels.size() < fewestMeasures || holdsCodes(column)) return {};
    std::vector<float> numbers;
    for (const std::string& level : column.levels) {
        char* end = nullptr;
        const float number = std::strtof(level.c_str(), &end);
        if (*end != 0 && level != "NA") return {};
        numbers.push_back(*end == 0 && std::isfinite(number) ? number : NAN);
    }
    return numbers;
}

std::vector<const Annotation*> openColumns(const Study& study) {
    std::vector<const Annotation*> columns = visibleColumns(study);
    std::erase_if(columns, [&](const Annotation* column) {
        return column->levels.size() < 2 || (column->levels.size() > mostLevels && measuresOf(*column).empty());
    });
    return columns;
}

std::string columnList(const Study& study) {
    Json list = Json::array();
    for (const Annotation* column : openColumns(study)) {
        const Json levels = measuresOf(*column).empty() ? Json(column->levels) : Json::array();
        list.push_back({{"name", column->name}, {"levels", levels}});
    }
    return jsonText(list);
}

Answer columnValues(const Study& study, std::string_view name) {
    for (const Annotation* column : openColumns(study)) {
        if (column->name != name) continue;
        const std::vector<float> measures = measuresOf(*column);
        std::vector<float> values;
        for (const int level : selectFrom(column->levelOf, study.get<Cells>().origin)) {
            values.push_back(level == unassigned ? NAN
                             : measures.empty()  ? static_cast<float>(level)
                                                 : measures[level]);
        }
        return values;
    }
    return {};
}

Answer arrangement(const Study& study, const Json& given) {
    const HeatmapRequest usual;
    const HeatmapRequest request{.partition = given.value("partition", usual.partition),
                                 .genes = given.value("genes", usual.genes),
                                 .markers = given.value("markers", usual.markers),
                                 .list = given.value("list", usual.list),
                                 .zScores = given.value("z_scores", usual.zScores),
                                 .geneTree = given.value("gene_tree", usual.geneTree),
                                 .cellTree = given.value("cell_tree", usual.cellTree)};
    if (!study.get<Markers>().tableOf.contains(request.partition)) return {};
    return Deferred{[request](const Study& later, const Task& task) -> Answer {
        return jsonText(arrangeHeatmap(later, request, task));
    }};
}

Answer values(const Study& study, const Json& given) {
    const std::vector<int> genes = given.at("genes");
    const auto unknown = [&](int gene) { return gene < 0 || gene >= study.survey().genes.count(); };
    if (genes.empty() || genes.size() > mostHeatmapGenes || std::ranges::any_of(genes, unknown)) return {};
    const Points rows = heatmapRows(study.get<Cells>(), genes, given.at("z_scores"));
    std::vector<float> flat;
    for (int row = 0; row < rows.count(); ++row)
        flat.insert(flat.end(), rows.row(row), rows.row(row) + rows.dimensions());
    return flat;
}

}  // namespace

const Stage Heatmap::stage{
    .name = "heatmap",
    .title = "Preparing heatmaps",
    .needs = {&Cells::stage, &Colours::stage, &GeneChoice::stage, &Markers::stage},
    .wanted = [](const Study& study) { return study.plan().reaches("end"); },
    .run = [](const Study&, const Task&) -> std::shared_ptr<const StageResult> { return std::make_shared<Heatmap>(); },
};

Answer Heatmap::answer(const Study& study, std::string_view query) const {
    if (query == "heatmap_columns") return columnList(study);
    if (const auto name = after("heatmap_column/", query)) return columnValues(study, *name);
    try {
        if (const auto request = after("heatmap/", query)) return arrangement(study, Json::parse(*request));
        if (const auto request = after("heatmap_values/", query)) return values(study, Json::parse(*request));
    } catch (const Json::exception&) {
        return {};  // As for any other query that is not understood.
    }
    return {};
}

}  // namespace cellproof
