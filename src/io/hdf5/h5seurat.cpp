#include "io/hdf5/h5seurat.hpp"

#include "base/lists.hpp"
#include "io/assays.hpp"
#include "io/cell_facts.hpp"
#include "io/store/array.hpp"
#include "io/store/stored_matrix.hpp"
#include "io/store/table.hpp"

namespace cellproof::hdf5 {
namespace {

using store::Array;
using store::Node;

/// R's columns, which are the cells, are HDF5's rows.
store::StoredMatrix seuratMatrix(const Node& node) {
    if (!node.isGroup()) return store::denseMatrix(node, true);
    const std::vector<std::int64_t> dims = node.integersAttribute("dims");
    if (dims.size() != 2) throw Fault(node.path() + " is not a matrix");
    return {node.path(), true, true, dims[1], dims[0]};
}

SampleContents openStoredAssay(const store::Store& file, const std::string& path, const Choices& choices,
                               const Task& task) {
    SampleContents sample{.format = "h5Seurat", .mayBeAnalysed = true};
    file.read(task, [&](const Node& root) {
        const Node assay = root.child(path);
        const auto matrix =
            store::chooseStoredLayer(assay, {"counts", "data"}, seuratMatrix, file.name, choices, sample);
        sample.barcodes = Array(root.child("cell.names")).texts();
        const Texts names = Array(assay.child("features")).texts();
        sample.features = {names, names};
        store::attachMatrix(file, matrix, sample);
    });
    return sample;
}

/// Empty if it has other than two axes.
std::vector<float> storedEmbedding(const Array& array, std::int64_t cells) {
    std::vector<float> byAxis, positions;
    if (array.shape() != std::vector<std::int64_t>{2, cells}) return positions;
    array.read({{0, 2}, {0, cells}}, byAxis);
    for (int cell = 0; cell < cells; ++cell) positions.insert(positions.end(), {byAxis[cell], byAxis[cells + cell]});
    return positions;
}

void addStoredCellFacts(const Node& root, const std::string& file, SampleContents& sample) {
    const std::vector<int> rows = allPlaces(sample.barcodes.size());
    if (root.has("meta.data")) {
        const store::Table table(root, "meta.data");
        for (const std::string& name : table.names()) {
            if (name != "_index") addColumn(sample, file, rows, [&] { return table.annotation(name, rows.size()); });
        }
    }
    if (root.has("active.ident")) {
        addColumn(sample, file, rows, [&] {
            Annotation identities = store::factorIn(root.child("active.ident"), identitiesColumn);
            if (identities.cells() != std::ssize(rows)) throw Fault("active.ident does not fit the cells");
            return identities;
        });
        dropIdleIdentities(sample);
    }
    for (const std::string& name : root.namesIn("reductions")) {
        addMap(sample, file, name, rows, [&] {
            return storedEmbedding(Array(root.child("reductions/" + name + "/cell.embeddings")), std::ssize(rows));
        });
    }
}

}  // namespace

SampleContents openH5Seurat(const store::Store& file, const Choices& choices, const Task& task) {
    std::vector<Assay> assays;
    file.read(task, [&](const Node& root) {
        for (const std::string& name : root.namesIn("assays")) {
            const Node assay = root.child("assays/" + name);
            const bool hasValues = assay.has("counts") || assay.has("data") || assay.has("layers");
            assays.push_back({name, hasValues ? Array(assay.child("features")).length() : 0,
                              [&, path = assay.path()](const Choices& chosen) {
                                  return openStoredAssay(file, path, chosen, task);
                              }});
        }
    });
    SampleContents sample = openAssays(std::move(assays), file.name, choices);
    file.read(task, [&](const Node& root) { addStoredCellFacts(root, file.name, sample); });
    return sample;
}

}  // namespace cellproof::hdf5
