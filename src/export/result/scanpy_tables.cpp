#include "base/column_numbers.hpp"
#include "export/result/result.hpp"
#include "study/design.hpp"

namespace cellproof {
namespace {

/// Whole numbers with no more levels than this stand for groups.
constexpr std::size_t mostNumberedGroups = 200;

std::string asMemberName(std::string name) {
    std::ranges::replace(name, '/', '_');
    return name.empty() || name == "." || name == "_index" ? "column" + name : name;
}

/// Empty unless the column is a measurement.
std::vector<double> measurementsOf(const Annotation& column) {
    if (!holdsNumbers(column)) return {};
    const auto isWhole = [](const std::string& level) { return std::fmod(*numberSpeltBy(level), 1) == 0; };
    const bool areGroups =
        !column.measured && column.levels.size() <= mostNumberedGroups && std::ranges::all_of(column.levels, isWhole);
    return areGroups ? std::vector<double>() : numbersIn(column);
}

void writeObs(const hdf5::Writer& root, const StoredInput& input) {
    const std::vector<ObsColumn> columns = obsColumns(input);
    const Texts names = listFrom(columns, [](const ObsColumn& column) { return column.groups.name; });
    const hdf5::Writer obs = root.frame("obs", selectFrom(input.survey.cellIds, input.surveyCells), names);
    for (std::size_t place = 0; place < columns.size(); ++place) {
        if (columns[place].numbers.empty()) {
            obs.column(names[place], columns[place].groups);
        } else {
            obs.numbers(names[place], columns[place].numbers);
        }
    }
}

void writeVar(const hdf5::Writer& root, const Genes& genes, const Tables& tables) {
    Texts columns{"gene_ids", "gene_symbols"};
    for (const auto& [name, marked] : tables.geneFlags) columns.push_back(name);
    const hdf5::Writer var = root.frame("var", madeUnique(genes.symbols, "-"), columns);
    var.texts(columns[0], genes.ids);
    var.texts(columns[1], genes.symbols);
    for (const auto& [name, marked] : tables.geneFlags) {
        std::vector<std::int8_t> flags(genes.count());
        for (const int gene : marked) flags[gene] = 1;
        var.booleans(name, flags);
    }
}

void writeObsm(const hdf5::Writer& root, const Study& study, const StoredInput& input, const Task& task) {
    const hdf5::Writer obsm = root.dictionary("obsm");
    forEachEmbedding(study, input, [&](const std::string& name, const std::vector<float>& rows, int axes) {
        obsm.numbers(name, rows, axes);
    });
    if (!input.survey.antibodies.empty())
        obsm.sparse("antibodies", input.antibodies.selectCells(input.surveyCells), task.quiet());
}

}  // namespace

Texts madeUnique(Texts names, const std::string& separator) {
    std::set<std::string> taken(names.begin(), names.end());
    std::map<std::string, int> repeats;
    for (std::string& name : names) {
        const auto [repeat, isFirst] = repeats.try_emplace(name, 0);
        if (isFirst) continue;
        do {
            name = repeat->first + separator + std::to_string(++repeat->second);
        } while (!taken.insert(name).second);
    }
    return names;
}

void forEachEmbedding(const Study& study, const StoredInput& input,
                      const std::function<void(const std::string&, const std::vector<float>&, int)>& visit) {
    Texts written;
    for (const auto& [name, points, axesLeftOff] : input.tables.spaces) {
        const int axes = points->dimensions() - axesLeftOff;
        std::vector<float> rows;
        rows.reserve(input.keptCells.size() * axes);
        for (const int cell : input.keptCells) appendAll(rows, std::span(points->row(cell), axes));
        visit(written.emplace_back(name), rows, axes);
    }
    for (const model::Map& map : input.summary.maps) {
        const std::string name = obsmName(map);
        if (std::ranges::count(written, name) == 0)
            visit(name, selectPairs(numbersOf(study, map.query, 2), input.keptCells), 2);
    }
}

std::string obsmName(const model::Map& map) {
    return "X_" + map.query.substr(map.query.find('/') + 1);
}

std::vector<ObsColumn> obsColumns(const StoredInput& input) {
    std::vector<ObsColumn> columns;
    if (input.hasSamples) columns.push_back({input.survey.sampleOf.select(input.surveyCells)});
    for (const Annotation& column : input.tables.groups) columns.push_back({column.select(input.keptCells)});
    for (const auto* numbers : {&input.tables.measures, &input.tables.placements}) {
        for (const auto& [name, values] : *numbers) {
            if (!values.empty()) columns.push_back({{name}, selectFrom(values, input.keptCells)});
        }
    }
    for (const Annotation* all : listedColumns(input.survey) | std::views::drop(1)) {
        const Annotation column = all->select(input.surveyCells);
        columns.push_back({column, measurementsOf(column)});
    }
    const Texts names =
        madeUnique(listFrom(columns, [](const auto& one) { return asMemberName(one.groups.name); }), "-");
    for (std::size_t place = 0; place < names.size(); ++place) columns[place].groups.name = names[place];
    return columns;
}

void writeScanpyTables(const hdf5::Writer& root, const Study& study, const StoredInput& input, const Task& task) {
    writeObs(root, input);
    writeVar(root, study.source().genes(), input.tables);
    writeObsm(root, study, input, task);
}

}  // namespace cellproof
