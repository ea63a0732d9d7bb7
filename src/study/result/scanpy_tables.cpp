#include "study/result/scanpy_tables.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <set>

#include "base/select.hpp"
#include "study/queries.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/components.hpp"
#include "study/stages/curated.hpp"
#include "study/stages/gene_choice.hpp"
#include "study/stages/imported.hpp"
#include "study/stages/names.hpp"
#include "study/stages/open_columns.hpp"

namespace cellproof {
namespace {

/// Whole numbers with no more levels than this stand for groups.
constexpr std::size_t mostNumberedGroups = 200;

/// As AnnData's `var_names_make_unique`: a name that is taken gets "-1", "-2" and so on.
std::vector<std::string> madeUnique(std::vector<std::string> names) {
    std::set<std::string> taken(names.begin(), names.end());
    std::map<std::string, int> repeats;
    for (std::string& name : names) {
        const auto [repeat, isFirst] = repeats.try_emplace(name, 0);
        if (isFirst) continue;
        do {
            name = repeat->first + "-" + std::to_string(++repeat->second);
        } while (!taken.insert(name).second);
    }
    return names;
}

std::string asMemberName(std::string name) {
    std::ranges::replace(name, '/', '_');
    return name.empty() || name == "." || name == "_index" ? "column" + name : name;
}

/// Empty unless the column is a measurement.
std::vector<double> measurementsOf(const Annotation& column) {
    std::vector<double> levels;
    bool whole = true;
    for (const std::string& level : column.levels) {
        char* end = nullptr;
        levels.push_back(std::strtod(level.c_str(), &end));
        if (*end != 0) return {};
        whole &= levels.back() == std::floor(levels.back());
    }
    if ((whole && levels.size() <= mostNumberedGroups) || holdsCodes(column)) return {};
    std::vector<double> values;
    for (const int level : column.levelOf) values.push_back(level == unassigned ? NAN : levels[level]);
    return values;
}

Annotation namesOfCells(const Study& study, const std::vector<int>& keptCells) {
    const std::string working = workingPartition(study);
    const std::vector<std::string> names = study.get<Names>().shownNames(working);
    std::vector<std::string> texts;
    for (const int group : selectFrom(study.partition(working)->clusterOf, keptCells))
        texts.push_back(names.empty() || group == unassigned ? std::string(unresolvedName) : names[group]);
    return Annotation::fromTexts("name", texts);
}

}  // namespace

std::vector<ObsColumn> obsColumns(const Study& study, const StoredInput& input) {
    const Cells& cells = study.get<Cells>();
    std::vector<ObsColumn> columns;
    if (input.hasSamples) columns.push_back({input.survey.sampleOf.select(input.surveyCells)});
    for (const NamedPartition& named : study.reportedPartitions()) {
        Annotation clusters{named.name, {}, selectFrom(named.partition->clusterOf, input.keptCells)};
        for (int cluster = 0; cluster < named.partition->clusters(); ++cluster)
            clusters.levels.push_back(std::to_string(cluster));
        columns.push_back({std::move(clusters)});
    }
    columns.push_back({namesOfCells(study, input.keptCells)});
    const auto addMeasure = [&](const char* name, const std::vector<double>& values) {
        if (!values.empty()) columns.push_back({{name}, selectFrom(values, input.keptCells)});
    };
    addMeasure("total_counts", cells.measures.total);
    addMeasure("n_genes_by_counts", {cells.measures.detected.begin(), cells.measures.detected.end()});
    addMeasure("pct_counts_mt", cells.measures.mitochondrialPercent);
    addMeasure("doublet_score", {cells.doubletScores.begin(), cells.doubletScores.end()});
    for (const Annotation& all : input.survey.annotations) {
        if (repeatsSample(all, input.survey)) continue;
        const Annotation column = all.select(input.surveyCells);
        columns.push_back({column, measurementsOf(column)});
    }
    std::vector<std::string> names;
    for (const ObsColumn& column : columns) names.push_back(asMemberName(column.groups.name));
    names = madeUnique(std::move(names));
    for (std::size_t place = 0; place < names.size(); ++place) columns[place].groups.name = names[place];
    return columns;
}

namespace {

void writeObs(const hdf5::Writer& root, const Study& study, const StoredInput& input) {
    const std::vector<ObsColumn> columns = obsColumns(study, input);
    std::vector<std::string> names;
    for (const ObsColumn& column : columns) names.push_back(column.groups.name);
    const hdf5::Writer obs = root.frame("obs", selectFrom(input.survey.cellIds, input.surveyCells), names);
    for (std::size_t place = 0; place < columns.size(); ++place) {
        if (columns[place].numbers.empty()) {
            obs.categorical(names[place], columns[place].groups);
        } else {
            obs.numbers(names[place], columns[place].numbers);
        }
    }
}

void writeVar(const hdf5::Writer& root, const Study& study) {
    const Genes& genes = study.survey().genes;
    const std::vector<std::string> columns{"gene_ids", "gene_symbols", "highly_variable"};
    const hdf5::Writer var = root.frame("var", madeUnique(genes.symbols), columns);
    var.texts(columns[0], genes.ids);
    var.texts(columns[1], genes.symbols);
    std::vector<std::int8_t> chosen(genes.count());
    for (const int gene : study.get<GeneChoice>().features.genes) chosen[gene] = 1;
    var.booleans(columns[2], chosen);
}

void writeObsm(const hdf5::Writer& root, const Study& study, const StoredInput& input, const Task& task) {
    const hdf5::Writer obsm = root.dictionary("obsm");
    const Points& scores = study.get<Components>().pca.scores;
    std::vector<float> components;
    components.reserve(input.keptCells.size() * scores.dimensions());
    for (const int cell : input.keptCells)
        components.insert(components.end(), scores.row(cell), scores.row(cell) + scores.dimensions());
    if (!components.empty()) obsm.numbers("X_pca", components, scores.dimensions());

    std::vector<std::string> maps{"umap", "tsne"};
    for (const StoredMap& map : input.survey.earlier->maps) maps.push_back("file_" + map.name);
    for (const std::string& name : maps) {
        const Answer map = answerQuery(study, "map/" + name);
        if (const auto* positions = std::get_if<std::vector<float>>(&map))
            obsm.numbers("X_" + name, selectPositions({name, *positions}, input.keptCells).positions, 2);
    }
    if (!input.survey.antibodies.empty())
        obsm.sparse("antibodies", input.antibodies.selectCells(input.surveyCells), task.quiet());
}

}  // namespace

void writeScanpyTables(const hdf5::Writer& root, const Study& study, const StoredInput& input, const Task& task) {
    writeObs(root, study, input);
    writeVar(root, study);
    writeObsm(root, study, input, task);
}

}  // namespace cellproof
