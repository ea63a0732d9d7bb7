#include "io/cell_ranger.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/file_names.hpp"
#include "io/matrix_market.hpp"
#include "io/name_table.hpp"

namespace cellproof {
namespace {

constexpr std::array<std::string_view, 3> tableWords{"barcodes", "features", "genes"};

/// "a/GSM1_pbmc_genes.tsv.gz" is a part with the folder "a/" and the prefix "GSM1_pbmc".
struct Part {
    const StoredFile* file = nullptr;
    std::string folder;
    std::string prefix;

    bool isBeside(const Part& other) const { return folder == other.folder && prefix == other.prefix; }
};

struct Parts {
    std::vector<Part> matrices;
    std::vector<Part> barcodes;
    std::vector<Part> features;
};

Part partWithout(const StoredFile* file, const FileName& name, std::string_view word) {
    const std::size_t at = lowerCase(name.stem).rfind(word);
    if (at == std::string::npos) return {file, name.folder, name.stem};
    const std::string before = withoutSeparators(name.stem.substr(0, at));
    return {file, name.folder, withoutSeparators(before + name.stem.substr(at + word.size()))};
}

Parts sortIntoParts(std::span<const StoredFile* const> files) {
    Parts parts;
    for (const StoredFile* file : files) {
        const FileName name(file->name);
        if (name.extension == "mtx") parts.matrices.push_back(partWithout(file, name, "matrix"));
        if (!name.isTable()) continue;
        // The last of these words gives the role, as in "genes.barcodes.txt".
        const std::string stem = lowerCase(name.stem);
        const auto position = [&](std::string_view word) { return stem.rfind(word) + 1; };
        const auto word = std::ranges::max(tableWords, {}, position);
        if (position(word) == 0) continue;
        (word == "barcodes" ? parts.barcodes : parts.features).push_back(partWithout(file, name, word));
    }
    return parts;
}

std::vector<const Part*> inFolder(std::span<const Part> parts, std::string_view folder) {
    std::vector<const Part*> found;
    for (const Part& part : parts) {
        if (part.folder == folder) found.push_back(&part);
    }
    return found;
}

/// The table with the matrix's prefix, or the only one in a folder that has one matrix.
const StoredFile* ownTable(const Part& matrix, std::span<const Part> tables, std::span<const Part> matrices) {
    for (const Part& table : tables) {
        if (table.isBeside(matrix)) return table.file;
    }
    const auto neighbours = inFolder(tables, matrix.folder);
    return neighbours.size() == 1 && inFolder(matrices, matrix.folder).size() == 1 ? neighbours[0]->file : nullptr;
}

/// The only table in the matrix's folder, or in the nearest folder above it that has any.
const StoredFile* sharedTable(const Part& matrix, std::span<const Part> tables) {
    for (std::string folder = matrix.folder;; folder = FileName(folder.substr(0, folder.size() - 1)).folder) {
        const auto found = inFolder(tables, folder);
        if (!found.empty() || folder.empty()) return found.size() == 1 ? found[0]->file : nullptr;
    }
}

[[noreturn]] void failOnMissing(const Part& part, const std::string& what, const std::string& file) {
    throw InputError(part.file->name + " has no " + what + " beside it. Add " + part.prefix +
                     (part.prefix.empty() ? "" : "_") + file + ", or open the whole folder.");
}

/// Tables that were exported for one matrix fit it in one direction, or in both if it is square.
bool findCellsInRows(const MatrixMarketHeader& header, const NameTable& cells, const NameTable& features,
                     std::span<const StoredFile* const> files) {
    const bool fitsTurned = header.rows == cells.rows() && header.columns == features.rows();
    if (fitsTurned) return header.rows != header.columns;
    if (features.canHave(header.rows) && cells.canHave(header.columns)) return false;
    if (cells.canHave(header.rows) && features.canHave(header.columns)) return true;
    throw InputError(files[0]->name + " has " + countOf(header.rows, "row") + " and " +
                     countOf(header.columns, "column") + ", but " + files[2]->name + " lists " +
                     countOf(features.rows(), "gene") + " and " + files[1]->name + " lists " +
                     countOf(cells.rows(), "cell") +
                     ". Use three complete files from the same run, with one name on each line of the tables.");
}

/// `files` are the matrix, the barcodes and the features.
SampleContents openSample(std::span<const StoredFile* const> files, const Task& task) {
    const MatrixMarketHeader header = readMatrixMarketHeader(*files[0], task);
    NameTable barcodes(*files[1], "\t;,", task);
    NameTable features(*files[2], "\t;, ", task);
    const bool cellsAreRows = findCellsInRows(header, barcodes, features, files);
    barcodes.fitTo(cellsAreRows ? header.rows : header.columns);
    features.fitTo(cellsAreRows ? header.columns : header.rows);
    if (header.rows == 0 || header.columns == 0) {
        throw InputError(files[0]->name + " has no " + (barcodes.rows() == 0 ? "cells" : "genes") +
                         ". Leave this sample out, or export it again.");
    }

    SampleContents sample;
    std::move(barcodes).moveToCells(sample);
    std::move(features).moveToFeatures(sample);
    sample.format = sample.featureTypes.empty() ? "Cell Ranger v2 MatrixMarket" : "Cell Ranger v3 MatrixMarket";
    if (cellsAreRows) {
        sample.format = "MatrixMarket, cells × genes";
        sample.notes.push_back(files[0]->name + " has a row for each barcode, so it is read as cells × genes.");
    }
    sample.entries = header.entries;
    sample.source = matrixMarketSource(*files[0], header, cellsAreRows);
    return sample;
}

Candidate candidateFor(const Part& matrix, const Parts& parts) {
    const StoredFile* ownFeatures = ownTable(matrix, parts.features, parts.matrices);
    const std::vector files{matrix.file, ownTable(matrix, parts.barcodes, parts.matrices),
                            ownFeatures != nullptr ? ownFeatures : sharedTable(matrix, parts.features)};
    return {matrix.folder + matrix.prefix, files, [=](const Choices&, const Task& task) {
                if (files[1] == nullptr) failOnMissing(matrix, "barcode table", "barcodes.tsv");
                if (files[2] == nullptr) failOnMissing(matrix, "gene table", "features.tsv or genes.tsv");
                SampleContents sample = openSample(files, task);
                if (ownFeatures == nullptr) {
                    sample.notes.push_back(files[2]->name + " names the genes of samples without their own table.");
                }
                return sample;
            }};
}

}  // namespace

std::vector<Candidate> findCellRangerSamples(std::span<const StoredFile* const> files) {
    const Parts parts = sortIntoParts(files);
    for (const auto* ofRole : {&parts.matrices, &parts.barcodes, &parts.features}) {
        const auto twin = std::ranges::adjacent_find(*ofRole, {}, [](const Part& part) { return part.file->name; });
        if (twin == ofRole->end()) continue;
        throw InputError("Two files are called " + twin->file->name +
                         ", so their samples cannot be told apart. Open the folders that hold them instead.");
    }

    std::vector<Candidate> candidates;
    for (const Part& matrix : parts.matrices) candidates.push_back(candidateFor(matrix, parts));

    // Two name tables without a matrix are a sample that would otherwise go missing.
    for (const Part& barcodes : parts.barcodes) {
        const auto isBeside = [&](const Part& other) { return other.isBeside(barcodes); };
        const auto uses = [&](const Candidate& candidate) {
            return std::ranges::count(candidate.files, barcodes.file);
        };
        if (std::ranges::any_of(parts.features, isBeside) && std::ranges::none_of(parts.matrices, isBeside) &&
            std::ranges::none_of(candidates, uses)) {
            candidates.push_back({barcodes.folder + barcodes.prefix,
                                  {barcodes.file},
                                  [=](const Choices&, const Task&) -> SampleContents {
                                      failOnMissing(barcodes, "matrix", "matrix.mtx");
                                  }});
        }
    }
    return candidates;
}

}  // namespace cellproof
