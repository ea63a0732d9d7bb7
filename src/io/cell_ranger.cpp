#include "io/cell_ranger.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/file_names.hpp"
#include "io/limits.hpp"
#include "io/matrix_market.hpp"
#include "io/name_table.hpp"
#include "io/tables/layers.hpp"
#include "io/tables/matrix_place.hpp"
#include "io/tables/name_patterns.hpp"
#include "io/tables/table_kind.hpp"
#include "io/utf8.hpp"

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
    std::vector<Part> symbols;     // kallisto lists them apart from the ids.
    std::vector<Part> symbolMaps;  // simpleaf pairs each id with its symbol.
};

Part partWithout(const StoredFile* file, const FileName& name, std::string_view word) {
    const std::size_t at = lowerCase(name.stem).rfind(word);
    if (at == std::string::npos) return {file, name.folder, name.stem};
    const std::string before = withoutSeparators(name.stem.substr(0, at));
    return {file, name.folder, withoutSeparators(before + name.stem.substr(at + word.size()))};
}

bool isParseGeneTable(const StoredFile* file) {
    const FileName name(file->name);
    return name.isTable() && name.stem.ends_with("all_genes");
}

/// Parse writes all_genes.csv, cell_metadata.csv, and count_matrix.mtx or DGE.mtx. Returns whether `file` is one.
bool addParsePart(const StoredFile* file, std::span<const Part> geneTables, Parts& parts) {
    const FileName name(file->name);
    const auto add = [&](std::string_view word, std::vector<Part>& ofRole) {
        if (!lowerCase(name.stem).ends_with(word)) return false;
        const Part part = partWithout(file, name, word);
        if (std::ranges::none_of(geneTables, [&](const Part& genes) { return genes.isBeside(part); })) return false;
        ofRole.push_back(part);
        return true;
    };
    if (name.extension == "mtx") return add("count_matrix", parts.matrices) || add("dge", parts.matrices);
    return name.isTable() && (add("all_genes", parts.features) || add("cell_metadata", parts.barcodes));
}

/// alevin writes quants_mat.mtx, with its cells in quants_mat_rows.txt and its genes in quants_mat_cols.txt.
bool addAlevinPart(const StoredFile* file, Parts& parts) {
    const FileName name(file->name);
    const auto add = [&](std::string_view ending, std::vector<Part>& ofRole) {
        if (name.stem.ends_with(ending)) ofRole.push_back(partWithout(file, name, ending));
        return name.stem.ends_with(ending);
    };
    if (name.extension == "mtx") return add("quants_mat", parts.matrices);
    return name.isTable() && (add("quants_mat_rows", parts.barcodes) || add("quants_mat_cols", parts.features) ||
                              add("gene_id_to_name", parts.symbolMaps));
}

Parts sortIntoParts(std::span<const StoredFile* const> files) {
    std::vector<Part> parseGenes;
    for (const StoredFile* file : files) {
        if (isParseGeneTable(file)) parseGenes.push_back(partWithout(file, FileName(file->name), "all_genes"));
    }
    Parts parts;
    for (const StoredFile* file : files) {
        if (addParsePart(file, parseGenes, parts) || addAlevinPart(file, parts)) continue;
        const FileName name(file->name);
        if (name.extension == "mtx") parts.matrices.push_back(partWithout(file, name, "matrix"));
        if (!name.isTable()) continue;
        if (name.stem.ends_with(".genes.names")) {
            parts.symbols.push_back(partWithout(file, name, ".genes.names"));
            continue;
        }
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

/// The table with the matrix's prefix, or with the prefix that its layers share.
const StoredFile* namedTable(const Part& matrix, std::span<const Part> tables) {
    for (const std::string& prefix : {matrix.prefix, MatrixPlace(matrix.folder, matrix.prefix).tablePrefix}) {
        for (const Part& table : tables) {
            if (table.folder == matrix.folder && table.prefix == prefix) return table.file;
        }
    }
    return nullptr;
}

/// That table, or the only one in a folder that has one matrix.
const StoredFile* ownTable(const Part& matrix, std::span<const Part> tables, std::span<const Part> matrices) {
    if (const StoredFile* named = namedTable(matrix, tables)) return named;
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

enum class Pipeline { Unknown, CellRanger, Starsolo, Kallisto, Parse, Alevin };

/// `files` are the matrix, the barcodes and the features.
Pipeline pipelineOf(std::span<const StoredFile* const> files, const MatrixPlace& place) {
    if (place.isStarsolo) return Pipeline::Starsolo;
    if (isParseGeneTable(files[2])) return Pipeline::Parse;
    const FileName genes(files[2]->name);
    if (genes.stem.ends_with("quants_mat_cols")) return Pipeline::Alevin;
    if (genes.stem.ends_with(".genes") && genes.extension == "txt") return Pipeline::Kallisto;
    const bool isMatrix = lowerCase(FileName(files[0]->name).stem).ends_with("matrix");
    return isMatrix && genes.extension == "tsv" ? Pipeline::CellRanger : Pipeline::Unknown;
}

std::string pipelineFormatOf(Pipeline pipeline, bool cellsAreRows, const SampleContents& sample) {
    if (pipeline == Pipeline::Starsolo) return "STARsolo MatrixMarket";
    if (pipeline == Pipeline::Kallisto) return "kallisto MatrixMarket";
    if (pipeline == Pipeline::Parse) return "Parse MatrixMarket";
    if (pipeline == Pipeline::Alevin) return "alevin MatrixMarket";
    if (cellsAreRows) return "MatrixMarket, cells × genes";
    return sample.featureTypes.empty() ? "Cell Ranger v2 MatrixMarket" : "Cell Ranger v3 MatrixMarket";
}

/// Only the habit of the pipeline that wrote it tells the sides of a square matrix apart.
Guess squareGuess(const std::string& file, Pipeline pipeline) {
    const std::string start = file + " has as many cells as genes";
    if (pipeline == Pipeline::Unknown) return orientationGuess("", start + ", so its rows could be either.");
    if (pipeline != Pipeline::CellRanger && pipeline != Pipeline::Starsolo) {
        return orientationGuess(cellsInRows,
                                start + ", and is named as by kallisto, alevin or Parse, whose rows are cells.");
    }
    return orientationGuess(genesInRows, start + ", and is named as by Cell Ranger, whose rows are genes.");
}

/// Tables that were exported for one matrix fit it in one direction, unless it is square.
bool findCellsInRows(const MatrixMarketHeader& header, const NameTable& cells, const NameTable& features,
                     std::span<const StoredFile* const> files) {
    if (header.rows == cells.rows() && header.columns == features.rows()) return header.rows != header.columns;
    if (features.canHave(header.rows) && cells.canHave(header.columns)) return false;
    if (cells.canHave(header.rows) && features.canHave(header.columns)) return true;
    throw InputError(files[0]->name + " has " + countOf(header.rows, "row") + " and " +
                     countOf(header.columns, "column") + ", but " + files[2]->name + " lists " +
                     countOf(features.rows(), "gene") + " and " + files[1]->name + " lists " +
                     countOf(cells.rows(), "cell") +
                     ". Use three complete files from the same run, with one name on each line of the tables.");
}

/// `files` are the matrix, the barcodes and the features.
SampleContents openMatrixSample(std::span<const StoredFile* const> files, Pipeline pipeline, FeatureTables& tables,
                                const Choices& choices, const Task& task) {
    const MatrixMarketHeader header = readMatrixMarketHeader(*files[0], task);
    NameTable barcodes(*files[1], "\t;,", task);
    NameTable features = tables.read(*files[2], task);
    SampleContents sample;
    bool cellsAreRows = findCellsInRows(header, barcodes, features, files);
    if (header.rows == header.columns && header.rows > 1) {
        cellsAreRows = decide(squareGuess(files[0]->name, pipeline), choices, sample.guesses) == cellsInRows;
    } else if (cellsAreRows) {
        sample.notes.push_back(files[0]->name + " has a row for each barcode, so it is read as cells × genes.");
    }
    limits::check(limits::genes, features.rows(), files[2]->name);
    barcodes.fitTo(cellsAreRows ? header.rows : header.columns);
    features.fitTo(cellsAreRows ? header.columns : header.rows);
    if (header.rows == 0 || header.columns == 0) {
        throw InputError(files[0]->name + " has no " + (barcodes.rows() == 0 ? "cells" : "genes") +
                         ". Leave this sample out, or export it again.");
    }

    std::move(barcodes).moveToCells(sample);
    std::move(features).moveToFeatures(sample);
    sample.format = pipelineFormatOf(pipeline, cellsAreRows, sample);
    sample.entries = header.entries;
    sample.source = matrixMarketSource(*files[0], header, cellsAreRows);
    return sample;
}

/// Parse's matrix is sometimes passed on without cell_metadata.csv. Its rows are cells.
SampleContents openUnnamedCells(const Part& matrix, const StoredFile& genes, const Task& task) {
    const MatrixMarketHeader header = readMatrixMarketHeader(*matrix.file, task);
    NameTable features(genes, ",", task);
    // No table vouches for the number of rows, so it is believed only up to a kit's million cells.
    const std::int64_t mostRows = std::min<std::int64_t>(header.entries, 1'000'000);
    if (header.rows == 0 || header.rows > mostRows || header.columns == 0 || !features.canHave(header.columns)) {
        failOnMissing(matrix, "cell table", "cell_metadata.csv");
    }
    features.fitTo(header.columns);
    SampleContents sample{.format = "Parse MatrixMarket", .entries = header.entries};
    sample.barcodes = numberedCells(header.rows, matrix.file->name, sample);
    std::move(features).moveToFeatures(sample);
    sample.source = matrixMarketSource(*matrix.file, header, true);
    return sample;
}

/// A gene without a symbol has an empty line.
void takeSymbols(const StoredFile& file, SampleContents& sample, const Task& task) {
    LineReader lines(file, task);
    std::vector<std::string> symbols = sample.features.symbols;
    for (std::string& symbol : symbols) {
        const auto line = lines.next();
        if (!line || !isUtf8Text(std::string(*line))) {
            sample.notes.push_back(file.name + " is left out, because it does not name every gene in UTF-8 text.");
            return;
        }
        if (!line->empty()) symbol = *line;
    }
    sample.features.symbols = std::move(symbols);
}

void lookUpSymbols(const StoredFile& file, Genes& features, const Task& task) {
    std::unordered_map<std::string, std::string> symbolOf;
    TableReader reader(file, task);
    while (const std::optional<TableRow> row = reader.next()) {
        if (!(*row)[1].empty()) symbolOf[(*row)[0]] = (*row)[1];
    }
    for (int feature = 0; feature < features.count(); ++feature) {
        const auto found = symbolOf.find(features.ids[feature]);
        if (found != symbolOf.end()) features.symbols[feature] = found->second;
    }
}

Layer matrixLayerFor(const Part& matrix, const Parts& parts, const std::shared_ptr<FeatureTables>& tables) {
    const MatrixPlace place(matrix.folder, matrix.prefix);
    const StoredFile* ownFeatures = ownTable(matrix, parts.features, parts.matrices);
    const StoredFile* symbols = namedTable(matrix, parts.symbols);
    const StoredFile* symbolMap = sharedTable(matrix, parts.symbolMaps);
    const std::vector files{matrix.file, ownTable(matrix, parts.barcodes, parts.matrices),
                            ownFeatures != nullptr ? ownFeatures : sharedTable(matrix, parts.features), symbols,
                            symbolMap};
    const auto open = [=](const Choices& choices, const Task& task) {
        if (files[1] == nullptr && files[2] != nullptr && isParseGeneTable(files[2])) {
            return openUnnamedCells(matrix, *files[2], task);
        }
        if (files[1] == nullptr) failOnMissing(matrix, "barcode table", "barcodes.tsv");
        if (files[2] == nullptr) failOnMissing(matrix, "gene table", "features.tsv or genes.tsv");
        SampleContents sample = openMatrixSample(files, pipelineOf(files, place), *tables, choices, task);
        if (symbols != nullptr) takeSymbols(*symbols, sample, task);
        if (symbolMap != nullptr) lookUpSymbols(*symbolMap, sample.features, task);
        if (ownFeatures == nullptr) {
            sample.notes.push_back(files[2]->name + " names the genes of samples without their own table.");
        }
        return sample;
    };
    Candidate candidate{place.origin, files, open};
    std::erase(candidate.files, nullptr);
    return {std::move(candidate), place.layer, place.rank};
}

/// Parse writes each sample's cells again in the folder "all-sample", which is left out if the samples are there.
void dropParseUnion(std::vector<Candidate>& candidates) {
    const auto folderAbove = [](const Candidate& candidate) {
        std::vector<std::string> folders = partsOfPath(FileName(candidate.files[0]->name).folder);
        if (folders.empty() || !folders.back().starts_with("DGE_")) return std::string();
        return folders.size() > 1 ? folders.end()[-2] : "";
    };
    const auto isUnion = [&](const Candidate& candidate) {
        return isAmong(folderAbove(candidate), {"all-sample", "all-well"});
    };
    const auto isSample = [&](const Candidate& candidate) {
        return !folderAbove(candidate).empty() && !isUnion(candidate);
    };
    std::vector<const StoredFile*> files;
    for (const Candidate& candidate : candidates) {
        if (isUnion(candidate)) files.insert(files.end(), candidate.files.begin(), candidate.files.end());
    }
    if (files.empty() || std::ranges::none_of(candidates, isSample)) return;
    std::erase_if(candidates, isUnion);
    Candidate& first = *std::ranges::find_if(candidates, isSample);
    first.open = [own = first, name = files[0]->name](const Choices& choices, const Task& task) {
        SampleContents sample = own.open(choices, task);
        if (sample.files.empty()) sample.files = own.files;
        sample.notes.push_back(name + " is left out, because it repeats the cells of the samples beside it.");
        return sample;
    };
    first.files.insert(first.files.end(), files.begin(), files.end());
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

    std::vector<Layer> layers;
    const auto tables = std::make_shared<FeatureTables>();
    for (const Part& matrix : parts.matrices) layers.push_back(matrixLayerFor(matrix, parts, tables));
    std::vector<Candidate> candidates = mergeLayers(std::move(layers));
    dropParseUnion(candidates);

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
