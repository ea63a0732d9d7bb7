#include "io/hdf5/hdf5_formats.hpp"

#include <algorithm>

#include "io/file_names.hpp"
#include "io/hdf5/file.hpp"
#include "io/hdf5/h5seurat.hpp"
#include "io/limits.hpp"
#include "io/store/anndata.hpp"
#include "io/store/array.hpp"
#include "io/store/stored_matrix.hpp"
#include "io/store/table.hpp"

namespace cellproof {
namespace hdf5 {
namespace {

using store::Array;
using store::Node;
using store::Table;

/// Cell Ranger 2 has a group for each genome, and later versions have one called "matrix".
Texts cellRangerGroups(const Node& root) {
    Texts groups = root.childNames();
    std::erase_if(
        groups, [&](const std::string& name) { return !root.has(name + "/indptr") || !root.has(name + "/barcodes"); });
    return groups;
}

SampleContents openCellRanger(const Node& root, const StoredFile& file, const Choices& choices) {
    SampleContents sample;
    const Texts genomes = cellRangerGroups(root);
    const Node group =
        root.child(genomes.size() == 1 ? genomes[0]
                                       : decide({.name = "genome",
                                                 .title = "Genome",
                                                 .options = genomes,
                                                 .reason = file.name + " has a matrix for each of several genomes."},
                                                choices, sample.guesses));
    const auto texts = [&](const char* name) { return Array(group.child(name)).texts(); };
    sample.barcodes = texts("barcodes");
    if (group.has("features")) {
        const bool hasProbes = group.has("features/gene_name");
        sample.format = hasProbes ? "Cell Ranger probe HDF5" : "Cell Ranger v3 HDF5";
        sample.features = {texts("features/id"), texts(hasProbes ? "features/gene_name" : "features/name")};
        if (group.has("features/feature_type")) sample.featureTypes = texts("features/feature_type");
        if (hasProbes) sample.notes.push_back(file.name + " counts probes, so a gene may have several rows.");
    } else {
        sample.format = "Cell Ranger v2 HDF5";
        sample.features = {texts("genes"), texts("gene_names")};
    }
    const std::size_t features = sample.features.ids.size();
    if (sample.features.symbols.size() != features ||
        (!sample.featureTypes.empty() && sample.featureTypes.size() != features)) {
        throw Fault("its lists of gene ids, names and types differ in length");
    }
    const auto shape = Array(group.child("shape")).numbers<std::int64_t>();
    if (shape.size() != 2) throw Fault(group.path() + "/shape is not two numbers");
    sample.entries = Array(group.child("data")).length();
    store::attachMatrix(storeOf(file), {.path = group.path(), .isSparse = true, .rows = shape[1], .columns = shape[0]},
                        sample);
    return sample;
}

SampleContents openLoom(const Node& root, const StoredFile& file, const Choices& choices, const Task& task) {
    SampleContents sample{.format = "Loom"};
    const auto describe = [](const Node& node) { return store::denseMatrix(node, false); };
    const store::StoredMatrix matrix = store::chooseStoredLayer(root, {"matrix"}, describe, file.name, choices, sample);
    const Table cells(root, "col_attrs");
    const std::string index = cells.indexName({"cellid", "obs_names", "cell_id", "cell_names", "barcode"});
    if (index.empty()) {
        // Unnamed cells take memory, though nothing in the file vouches for their number.
        if (matrix.cells() > root.fileLength()) throw Fault("matrix claims more cells than the file can hold");
        limits::check(limits::cells, matrix.cells(), file.name);
        sample.barcodes.resize(matrix.cells());
    }
    cells.describeCells(index, file.name, sample, task);
    const Table genes(root, "row_attrs");
    genes.describeFeatures(genes.indexName({"gene", "var_names", "gene_name", "gene_names", "gene_id", "accession"}),
                           file.name, sample);
    store::attachMatrix(storeOf(file), matrix, sample);
    return sample;
}

enum class FileLayout { annData, seurat, loom, cellRanger, other };

FileLayout fileLayoutOf(const Node& root) {
    if (store::isAnnData(root)) return FileLayout::annData;
    if (root.has("assays") && root.has("cell.names")) return FileLayout::seurat;
    if (root.has("matrix") && root.has("row_attrs") && root.has("col_attrs")) return FileLayout::loom;
    return cellRangerGroups(root).empty() ? FileLayout::other : FileLayout::cellRanger;
}

SampleContents openSample(const StoredFile& file, const Choices& choices, const Task& task) {
    SampleContents sample;
    FileLayout layout = FileLayout::other;
    readFile(file, Length::checked, task, [&](const Node& root) {
        layout = fileLayoutOf(root);
        if (layout == FileLayout::other) throw Fault("it has no count matrix");
        if (layout == FileLayout::loom) sample = openLoom(root, file, choices, task);
        if (layout == FileLayout::cellRanger) sample = openCellRanger(root, file, choices);
    });
    if (layout == FileLayout::annData) return store::openAnnData(storeOf(file), "", choices, task);
    return layout == FileLayout::seurat ? openH5Seurat(storeOf(file), choices, task) : std::move(sample);
}

/// Cell Ranger's folder has other HDF5 files, such as molecule_info.h5. A damaged file counts, so that it is reported.
bool isSample(const StoredFile& file) {
    bool hasSignature = false;
    try {
        hasSignature = isHdf5(file);
        FileLayout layout = FileLayout::other;
        if (hasSignature)
            readFile(file, Length::trusted, Task(), [&](const Node& root) { layout = fileLayoutOf(root); });
        return layout != FileLayout::other;
    } catch (const InputError&) {
        return hasSignature;
    }
}

}  // namespace
}  // namespace hdf5

std::vector<Candidate> findHdf5Samples(std::span<const StoredFile* const> files) {
    std::vector<Candidate> candidates;
    for (const StoredFile* file : files) {
        if (!hdf5::isSample(*file)) continue;
        const FileName name(file->name);
        const std::string stem = name.stem.substr(0, name.stem.size() - (name.stem.ends_with("_h5") ? 3 : 0));
        candidates.push_back({name.folder + stem, {file}, [file](const Choices& choices, const Task& task) {
                                  return hdf5::openSample(*file, choices, task);
                              }});
    }
    // Cell Ranger writes the counts of probes beside those of genes, for the same cells.
    const auto countsProbes = [](const Candidate& candidate) { return candidate.origin.ends_with("probe_bc_matrix"); };
    if (!std::ranges::all_of(candidates, countsProbes)) std::erase_if(candidates, countsProbes);
    return candidates;
}

}  // namespace cellproof
