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

/// Visits each column of obs with its name as it comes, and the way to make it.
void listObsColumns(const StoredInput& input,
                    const std::function<void(const std::string&, const std::function<ObsColumn()>&)>& visit) {
    const Annotation& samples = input.survey.sampleOf;
    if (input.hasSamples) visit(samples.name, [&] { return ObsColumn{samples.select(input.surveyCells)}; });
    for (const Annotation& column : input.tables.groups)
        visit(column.name, [&] { return ObsColumn{column.select(input.keptCells)}; });
    for (const auto* numbers : {&input.tables.measures, &input.tables.placements}) {
        for (const auto& [name, of] : *numbers)
            visit(name, [&] { return ObsColumn{{}, listFrom(input.keptCells, of)}; });
    }
    for (const Annotation* all : listedColumns(input.survey) | std::views::drop(1)) {
        visit(all->name, [&] {
            const Annotation column = all->select(input.surveyCells);
            return ObsColumn{column, measurementsOf(column)};
        });
    }
}

void writeObs(const hdf5::Writer& root, const StoredInput& input) {
    const auto idOf = [&](int row) -> auto& { return input.survey.cellIds[input.surveyCells[row]]; };
    const hdf5::Writer obs = root.frame("obs", input.kept.cells(), idOf, obsNames(input));
    forEachObsColumn(input, [&](const ObsColumn& column) {
        if (column.numbers.empty()) {
            obs.column(column.groups.name, column.groups);
        } else {
            obs.numbers(column.groups.name, column.numbers);
        }
    });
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
    forEachEmbedding(study, input,
                     [&](const Embedding& one) { obsm.table(one.name, input.kept.cells(), one.axes, one.rowAt); });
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
                      const std::function<void(const Embedding&)>& visit) {
    Texts written;
    for (const auto& [name, points, axesLeftOff] : input.tables.spaces) {
        visit({written.emplace_back(name), points->dimensions() - axesLeftOff,
               [&](int row) { return points->row(input.keptCells[row]); }});
    }
    for (const model::Map& map : input.summary.maps) {
        if (std::ranges::count(written, obsmName(map)) > 0) continue;
        const std::vector<float> positions = numbersOf(study, map.query, 2);
        visit({obsmName(map), 2, [&](int row) { return &positions[2 * input.keptCells[row]]; }});
    }
}

std::string obsmName(const model::Map& map) {
    return "X_" + map.query.substr(map.query.find('/') + 1);
}

Texts obsNames(const StoredInput& input) {
    Texts names;
    listObsColumns(input, [&](const std::string& name, const auto& /*make*/) { names.push_back(asMemberName(name)); });
    return madeUnique(std::move(names), "-");
}

void forEachObsColumn(const StoredInput& input, const std::function<void(const ObsColumn&)>& visit) {
    const Texts names = obsNames(input);
    auto name = names.begin();
    listObsColumns(input, [&](const std::string& /*given*/, const auto& make) {
        ObsColumn column = make();
        column.groups.name = *name++;
        visit(column);
    });
}

void writeScanpyTables(const hdf5::Writer& root, const Study& study, const StoredInput& input, const Task& task) {
    writeObs(root, input);
    writeVar(root, study.source().genes(), input.tables);
    writeObsm(root, study, input, task);
}

}  // namespace cellproof
