#include "io/count_tables.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "io/file_names.hpp"
#include "io/tables/dense_table.hpp"
#include "io/tables/layers.hpp"
#include "io/tables/long_table.hpp"
#include "io/tables/name_patterns.hpp"
#include "io/tables/table_kind.hpp"

namespace cellproof {
namespace {

using Files = std::vector<const StoredFile*>;

/// How far from filtered molecule counts a word in a file's name puts its values; nothing for other words.
std::optional<int> distanceFromCounts(const std::string& word) {
    if (isAmong(word, {"count", "counts", "raw", "umi", "umis", "matrix", "dge", "molspercell", "dbec"})) return 0;
    if (isAmong(word, {"rsec", "data", "expression", "filtered"})) return word == "filtered" ? -1 : 1;
    if (isAmong(word, {"readspercell", "unfiltered"})) return 4;
    if (isAmong(word, {"tpm", "cpm", "fpkm", "rpkm", "log", "log2", "lognorm", "logcounts", "norm", "normalized",
                       "normalised"})) {
        return 10;
    }
    return std::nullopt;
}

/// "GSE1_raw_counts.csv" and "GSE1_tpm.csv" are two layers of the sample "GSE1".
Layer layerFor(const StoredFile* file, TableKind kind) {
    const FileName name(file->name);
    std::string sample = name.stem;
    int rank = 0;
    while (!sample.empty()) {
        const std::size_t lastWord = sample.find_last_of("_-. ") + 1;
        const std::optional<int> distance = distanceFromCounts(lowerCase(sample.substr(lastWord)));
        if (!distance) break;
        rank += *distance;
        sample.resize(lastWord - (lastWord > 0));
    }
    const std::string layer = withoutSeparators(name.stem.substr(sample.size()));
    const auto open = [=](const Choices& choices, const Task& task) {
        return (kind == TableKind::Long ? openLongTable : openDenseTable)(*file, choices, task);
    };
    return {{name.folder + sample, {file}, open}, layer.empty() ? "matrix" : layer, rank};
}

std::string commonFolder(const Files& files) {
    std::string folder = FileName(files[0]->name).folder;
    for (const StoredFile* file : files) {
        while (!file->name.starts_with(folder)) folder = FileName(folder.substr(0, folder.size() - 1)).folder;
    }
    return folder;
}

TableKind kindOf(const StoredFile& file) {
    try {
        return mayBeCountTable(file) ? judgeTable(file).kind : TableKind::Other;
    } catch (const InputError&) {
        // The same error reaches the user when the file is tried as labels, or when there is no matrix.
        return TableKind::Other;
    }
}

}  // namespace

std::vector<Candidate> findCountTables(std::span<const StoredFile* const> files) {
    std::vector<Layer> layers;
    Files cells;
    Files possibleCells;
    for (const StoredFile* file : files) {
        const TableKind kind = kindOf(*file);
        if (kind == TableKind::Dense || kind == TableKind::Long) layers.push_back(layerFor(file, kind));
        if (kind == TableKind::OneCell) cells.push_back(file);
        if (kind == TableKind::MaybeOneCell) possibleCells.push_back(file);
    }
    std::vector<Candidate> candidates = mergeLayers(std::move(layers));
    constexpr std::size_t fewestPossibleCells = 3;
    if (cells.empty() && candidates.empty() && possibleCells.size() >= fewestPossibleCells) cells = possibleCells;
    if (!cells.empty()) {
        candidates.push_back({commonFolder(cells), cells, [=](const Choices& choices, const Task& task) {
                                  return openCellFiles(cells, choices, task);
                              }});
    }
    return candidates;
}

}  // namespace cellproof
