#include "export/result/result.hpp"
#include "io/rdata/writer.hpp"
#include "plots/groups.hpp"

namespace cellproof {
namespace {

using rdata::Value;

const std::string seuratPackage = "SeuratObject";
constexpr double seuratScaleFactor = 1e4;

Value oneText(const std::string& text) {
    return Value::texts({text});
}

Value withShape(Value values, int rows, int columns) {
    return std::move(values).with("dim", Value::integers({rows, columns}));
}

Value noMatrix() {
    return withShape(Value::reals({}), 0, 0);
}

/// Seurat takes neither underscores nor bars in the name of a feature.
Texts seuratFeatureNames(Texts symbols) {
    for (std::string& symbol : symbols) {
        std::ranges::replace_if(symbol, [](char letter) { return letter == '_' || letter == '|'; }, '-');
        if (symbol.empty()) symbol = "unnamed";
    }
    return madeUnique(std::move(symbols), ".");
}

/// Gives a cell's values from its counts.
using CellTransform = std::function<void(std::span<double>)>;

void normaliseAsSeurat(std::span<double> values) {
    const double factor = seuratScaleFactor / std::accumulate(values.begin(), values.end(), 0.0);
    // Most values repeat the count before them.
    for (double count = 0, logged = 0; double& value : values) {
        if (value != count) logged = std::log1p((count = value) * factor);
        value = logged;
    }
}

void takeLogarithms(std::span<double> values) {
    for (double& value : values) value = std::log1p(value);
}

/// Genes × cells, as R has them.
Value sparseLayer(const CountMatrix& counts, const CellTransform& transform, const Task& task) {
    std::vector<int> starts{0};
    for (int cell = 0; cell < counts.cells(); ++cell) starts.push_back(starts.back() + counts.detected(cell));
    const auto listGenes = [&counts, task](const Value::Emit<int>& emit) {
        std::vector<int> genes;
        for (int cell = 0; cell < counts.cells(); ++cell, genes.clear()) {
            counts.forEachEntry(cell, [&](int gene, float) { genes.push_back(gene); });
            emit(genes);
            if (cell % 1024 == 0) task.report(0.5 * cell / counts.cells());
        }
    };
    const auto listValues = [&counts, transform, task](const Value::Emit<double>& emit) {
        std::vector<double> values;
        for (int cell = 0; cell < counts.cells(); ++cell, values.clear()) {
            counts.forEachEntry(cell, [&](int, float value) { values.push_back(value); });
            if (transform) transform(values);
            emit(values);
            if (cell % 1024 == 0) task.report(0.5 + 0.5 * cell / counts.cells());
        }
    };
    return Value::s4("dgCMatrix", "Matrix",
                     {{"i", Value::integers(starts.back(), listGenes)},
                      {"p", Value::integers(starts)},
                      {"Dim", Value::integers({counts.genes(), counts.cells()})},
                      {"Dimnames", Value::list({Value(), Value()})},
                      {"x", Value::reals(starts.back(), listValues)},
                      {"factors", Value::list({})}});
}

Value assayOfLayers(const std::string& key, Value::Named layers, const Texts& cells, const Texts& features,
                    Value::Named featureColumns) {
    const Texts names = listFrom(layers, [](const auto& layer) { return layer.first; });
    const auto inAllLayers = [&](const Texts& members) {
        return withShape(Value::logical(std::vector<int>(members.size() * names.size(), 1)), std::ssize(members),
                         std::ssize(names))
            .with("dimnames", Value::list({Value::texts(members), Value::texts(names)}))
            .asS4("LogMap", seuratPackage);
    };
    return Value::s4("Assay5", seuratPackage,
                     {{"layers", Value::namedList(std::move(layers))},
                      {"cells", inAllLayers(cells)},
                      {"features", inAllLayers(features)},
                      {"default", Value::integers({1})},
                      {"assay.orig", Value::texts({})},
                      {"meta.data", Value::dataFrame(std::move(featureColumns), std::ssize(features))},
                      {"misc", Value::list({})},
                      {"key", oneText(key)}});
}

Value rnaAssay(const Study& study, const StoredInput& input, const Texts& cells, const Task& task) {
    const Genes& genes = study.source().genes();
    const Texts features = seuratFeatureNames(genes.symbols);
    Value::Named columns{{"gene_ids", Value::texts(genes.ids)}, {"gene_symbols", Value::texts(genes.symbols)}};
    if (!input.tables.geneFlags.empty()) {
        Texts variable(genes.count());
        std::vector<int> ranks(genes.count(), rdata::missingInteger);
        for (int rank = 0; const int gene : input.tables.geneFlags.front().second) {
            variable[gene] = features[gene];
            ranks[gene] = ++rank;
        }
        columns.emplace_back("var.features", Value::texts(variable));
        columns.emplace_back("var.features.rank", Value::integers(ranks));
    }
    Value::Named layers;
    const bool hasCounts = study.source().hasCounts();
    if (hasCounts) layers.emplace_back("counts", sparseLayer(input.kept, {}, task.part(0, 0.4)));
    layers.emplace_back("data",
                        sparseLayer(input.kept, hasCounts ? normaliseAsSeurat : takeLogarithms, task.part(0.4, 1)));
    return assayOfLayers("rna_", std::move(layers), cells, features, std::move(columns));
}

Value reductionOf(const std::string& key, const Embedding& embedding, const Texts& cells,
                  std::vector<double> deviations) {
    const int count = static_cast<int>(cells.size()), axes = embedding.axes;
    std::vector<double> byAxis(cells.size() * axes);
    for (int cell = 0; cell < count; ++cell) {
        const float* row = embedding.rowAt(cell);
        for (int axis = 0; axis < axes; ++axis) byAxis[axis * count + cell] = row[axis];
    }
    const Texts titles = listFrom(allPlaces(axes), [&](int axis) { return key + std::to_string(axis + 1); });
    Value::Named tests;
    for (const char* slot :
         {"empirical.p.values", "fake.reduction.scores", "empirical.p.values.full", "overall.p.values"})
        tests.emplace_back(slot, noMatrix());
    return Value::s4(
        "DimReduc", seuratPackage,
        {{"cell.embeddings", withShape(Value::reals(std::move(byAxis)), count, axes)
                                 .with("dimnames", Value::list({Value::texts(cells), Value::texts(titles)}))},
         {"feature.loadings", noMatrix()},
         {"feature.loadings.projected", noMatrix()},
         {"assay.used", oneText("RNA")},
         {"global", Value::logical({axes == 2})},
         {"stdev", Value::reals(std::move(deviations))},
         {"jackstraw", Value::s4("JackStrawData", seuratPackage, std::move(tests))},
         {"misc", Value::list({})},
         {"key", oneText(key)}});
}

Value reductionsOf(const Study& study, const StoredInput& input, const Texts& cells) {
    Value::Named reductions;
    std::set<std::string> keys{"rna_", "adt_"};
    forEachEmbedding(study, input, [&](const Embedding& embedding) {
        const std::string& stored = embedding.name;
        const std::string name = stored.substr(stored.find('_') + 1);
        std::string key = stored == "X_pca" ? "PC" : name;
        std::erase_if(key, [](unsigned char letter) { return std::isalnum(letter) == 0; });
        while (!keys.insert(key + "_").second) key += "x";
        std::vector<double> deviations;
        if (const auto* figures = memberOf(input.tables.unstructured, name))
            deviations = listFrom(std::span(figures->front().values)
                                      .first(std::min<std::size_t>(embedding.axes, figures->front().values.size())),
                                  [](double variance) { return std::sqrt(variance); });
        reductions.emplace_back(name, reductionOf(key + "_", embedding, cells, std::move(deviations)));
    });
    return Value::namedList(std::move(reductions));
}

/// In the order in which figures show them, unless the input gave one.
Annotation inShownOrder(Annotation column, const model::Presentation& presentation) {
    if (column.order.empty()) column.order = selectFrom(column.levels, plots::shownOrder(column.levels, presentation));
    return column;
}

Value seuratOf(const Study& study, const StoredInput& input, const CountMatrix& antibodies, const Task& task) {
    const Texts cells = selectFrom(input.survey.cellIds, input.surveyCells);
    const auto presentation = fromJson<model::Presentation>(study.presentation);
    std::vector<double> totals(cells.size());
    std::vector<int> detected;
    for (int cell = 0; cell < input.kept.cells(); ++cell) {
        input.kept.forEachEntry(cell, [&](int, float value) { totals[cell] += value; });
        detected.push_back(input.kept.detected(cell));
    }
    Annotation origin{"", {"Cellproof"}, std::vector<int>(cells.size())};
    if (input.hasSamples) origin = inShownOrder(input.survey.sampleOf.select(input.surveyCells), presentation);
    Annotation identities = origin;
    Value::Named columns{{"orig.ident", Value::factor(origin)},
                         {"nCount_RNA", Value::reals(totals)},
                         {"nFeature_RNA", Value::integers(detected)}};
    forEachObsColumn(input, [&](const ObsColumn& stored) {
        const auto& [groups, numbers] = stored;
        // Seurat would take these for the reduction's axes, and warn.
        if (groups.name == "umap_1" || groups.name == "umap_2") return;
        constexpr std::size_t mostLevelsOfFactor = 1000;
        const bool isFactor = numbers.empty() && groups.levels.size() <= mostLevelsOfFactor;
        const Annotation ordered = isFactor ? inShownOrder(groups, presentation) : Annotation();
        if (groups.name == "name" && isFactor) identities = ordered;
        Value column =
            isFactor ? Value::factor(ordered)
            : !numbers.empty()
                ? Value::reals(numbers)
                : Value::texts(listFrom(allPlaces(cells.size()), [&](int cell) { return groups.textOf(cell); }));
        const auto same = std::ranges::find(columns, groups.name, &Value::Named::value_type::first);
        if (same == columns.end()) {
            columns.emplace_back(groups.name, std::move(column));
        } else if (same == columns.begin()) {
            same->second = std::move(column);
        }
    });
    Value::Named assays;
    assays.emplace_back("RNA", rnaAssay(study, input, cells, task));
    if (!input.survey.antibodies.empty()) {
        assays.emplace_back("ADT", assayOfLayers("adt_", {{"counts", sparseLayer(antibodies, {}, task.quiet())}}, cells,
                                                 seuratFeatureNames(input.survey.antibodies), {}));
    }
    Value::Named slots;
    slots.emplace_back("assays", Value::namedList(std::move(assays)));
    slots.emplace_back("meta.data", Value::dataFrame(std::move(columns), std::ssize(cells), cells));
    slots.emplace_back("reductions", reductionsOf(study, input, cells));
    appendAll(slots,
              Value::Named{{"active.assay", oneText("RNA")},
                           {"active.ident", Value::factor(identities).with("names", Value::texts(cells))},
                           {"project.name", oneText("Cellproof")},
                           {"version", Value::list({Value::integers({5, 0, 0})})
                                           .with("class", Value::texts({"package_version", "numeric_version"}))}});
    for (const char* slot : {"graphs", "neighbors", "images", "misc", "commands", "tools"})
        slots.emplace_back(slot, Value::list({}));
    return Value::s4("Seurat", seuratPackage, std::move(slots));
}

}  // namespace

void writeSeurat(Study& study, const Json& command, const Task& task) {
    requireRoomForResult(study, command, "result.rds");
    const StoredInput input(study);
    if (input.kept.nonzeros() > INT32_MAX) {
        throw InputError("result.rds cannot be written: a sparse matrix of R holds " + withCommas(INT32_MAX) +
                         " values at most. Use result.h5ad, or a sample of the cells (--cells).");
    }
    const CountMatrix antibodies = input.antibodies.selectCells(input.surveyCells);
    rdata::writeRds(fromJson<InputFile>(command.at("file")), seuratOf(study, input, antibodies, task), task);
}

}  // namespace cellproof
