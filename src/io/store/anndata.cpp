#include "io/store/anndata.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "io/assays.hpp"
#include "io/cell_facts.hpp"
#include "io/store/antibody_table.hpp"
#include "io/store/array.hpp"
#include "io/store/stored_matrix.hpp"
#include "io/store/table.hpp"

namespace cellproof::store {
namespace {

StoredMatrix annDataMatrix(const Node& node) {
    if (!node.isGroup()) return denseMatrix(node, true);
    const bool isOld = !node.textAttribute("h5sparse_format").empty();
    const std::string encoding = node.textAttribute(isOld ? "h5sparse_format" : "encoding-type");
    const std::vector<std::int64_t> shape = node.integersAttribute(isOld ? "h5sparse_shape" : "shape");
    const bool byCell = encoding.starts_with("csr");
    if ((!byCell && !encoding.starts_with("csc")) || shape.size() != 2) {
        throw Fault(node.path() + " is neither a CSR nor a CSC matrix");
    }
    return {node.path(), true, byCell, shape[byCell ? 0 : 1], shape[byCell ? 1 : 0]};
}

std::string indexOf(const Table& table) {
    return table.indexName({"_index", "index"});
}

/// `rows` has each cell's row among the `count` of `data`.
void addObsmMaps(const Node& data, std::span<const int> rows, std::int64_t count, const std::string& file,
                 SampleContents& sample) {
    for (const std::string& name : data.namesIn("obsm")) {
        addMap(sample, file, name.substr(name.starts_with("X_") ? 2 : 0), rows, [&] {
            std::vector<float> positions;
            const Node node = data.child("obsm/" + name);
            if (node.isGroup()) return positions;
            const Array array(node);
            // MuData says there which cells each modality has.
            if (array.shape() == std::vector<std::int64_t>{count, 2} && array.kind() != Array::Kind::boolean)
                array.read({{0, count}, {0, 2}}, positions);
            return positions;
        });
    }
}

void readGroup(const Store& file, const std::string& path, const Task& task,
               const std::function<void(const Node&)>& use) {
    file.read(task, [&](const Node& root) { use(path.empty() ? root : root.child(path)); });
}

SampleContents openOneModality(const Store& file, const std::string& path, const Choices& choices, const Task& task) {
    SampleContents sample{.format = "AnnData", .mayBeAnalysed = true};
    readGroup(file, path, task, [&](const Node& data) {
        const std::string raw = data.has("raw.X") ? "raw." : "raw/";
        const StoredMatrix matrix =
            chooseStoredLayer(data, {"X", raw + "X"}, annDataMatrix, file.name, choices, sample);
        const Table cells(data, "obs");
        cells.describeCells(indexOf(cells), file.name, sample, task);
        const bool isRaw = data.has(raw + "X") && matrix.path == data.child(raw + "X").path();
        const Table genes(data, isRaw ? raw + "var" : "var");
        genes.describeFeatures(indexOf(genes), file.name, sample);
        attachMatrix(file, matrix, sample);
        addAntibodyTable(data, file.name, sample);
        addObsmMaps(data, allPlaces(sample.barcodes.size()), matrix.cells(), file.name, sample);
    });
    return sample;
}

/// What a MuData says about the cells of all its modalities.
void addSharedFacts(const Node& data, const std::string& file, SampleContents& sample) {
    if (!data.has("obs")) return;
    const Table obs(data, "obs");
    const std::string index = indexOf(obs);
    const Texts cells = obs.column(index);
    const std::vector<int> rows = rowsOfCells(sample.barcodes, cells);
    for (const std::string& name : obs.names()) {
        if (name == index) continue;
        addColumn(sample, file, rows, [&] {
            Annotation column = obs.annotation(name, cells.size());
            // "rna:leiden" is a copy of the modality's own column.
            const auto own = std::ranges::find(sample.annotations, name.substr(name.find(':') + 1), &Annotation::name);
            if (own != sample.annotations.end()) column.name = own->name;
            if (own != sample.annotations.end() && column.select(rows) != *own) column.name = name;
            return column;
        });
    }
    addObsmMaps(data, rows, std::ssize(cells), file, sample);
}

std::int64_t featuresOfModality(const Node& data) {
    if (!data.has("var") || (!data.has("X") && data.namesIn("layers").empty())) return 0;
    const Table genes(data, "var");
    return std::ssize(genes.column(indexOf(genes)));
}

}  // namespace

bool isAnnData(const Node& group) {
    return (group.has("obs") && group.has("var")) || !group.namesIn("mod").empty();
}

SampleContents openAnnData(const Store& file, const std::string& path, const Choices& choices, const Task& task) {
    std::vector<Assay> modalities;
    readGroup(file, path, task, [&](const Node& data) {
        for (const std::string& name : data.namesIn("mod")) {
            const Node modality = data.child("mod/" + name);
            modalities.push_back(
                {name, featuresOfModality(modality), [&, own = modality.path()](const Choices& chosen) {
                     return openOneModality(file, own, chosen, task);
                 }});
        }
    });
    if (modalities.empty()) return openOneModality(file, path, choices, task);
    SampleContents sample = openAssays(std::move(modalities), file.name, choices);
    sample.format = "MuData";
    readGroup(file, path, task, [&](const Node& data) { addSharedFacts(data, file.name, sample); });
    return sample;
}

}  // namespace cellproof::store
