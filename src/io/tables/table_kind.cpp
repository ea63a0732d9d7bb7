#include "io/tables/table_kind.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "io/file_names.hpp"
#include "io/line_reader.hpp"
#include "io/tables/long_table.hpp"
#include "io/tables/name_patterns.hpp"

namespace cellproof {
namespace {

/// Tables of labels and metrics seldom have this many columns of numbers.
constexpr std::size_t wideTable = 50;

/// `looksLikeGene` knows only a part of the symbols, so a small share is a strong sign.
constexpr double geneShare = 0.1;
constexpr double cellShare = 0.5;

/// What the names along one side of a table look like.
struct Side {
    bool hasCells = false;
    bool hasGenes = false;

    void see(const std::vector<std::string>& names) {
        hasCells = hasCells || shareOf(names, looksLikeCell) > cellShare;
        hasGenes = !hasCells && (hasGenes || shareOf(names, looksLikeGene) >= geneShare);
    }
};

struct Sides {
    explicit Sides(const TableStart& start) {
        // Later columns of text may hold labels such as "CD4".
        const auto names = start.rowNames();
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (i == 0 || isIdTitle(start.titles[start.textColumns[i]])) rows.see(names[i]);
        }
        columns.see(start.valueTitles());
        for (const int index : start.textColumns) {
            const std::string& title = start.titles[index];
            if (index == start.textColumns[0] || (looksLikeMeasure(corner) && isCellTitle(title))) corner = title;
        }
    }

    Side rows;
    Side columns;
    std::string corner;
};

std::optional<Guess> orientationBySides(const std::string& file, Side rows, Side columns) {
    if (rows.hasCells != columns.hasCells) {
        return rows.hasCells ? orientationGuess(cellsInRows, file + " has rows that are named like cells.")
                             : orientationGuess(genesInRows, file + " has columns that are named like cells.");
    }
    if (rows.hasGenes == columns.hasGenes) return {};
    return rows.hasGenes ? orientationGuess(genesInRows, file + " has rows that are named like genes.")
                         : orientationGuess(cellsInRows, file + " has columns that are named like genes.");
}

bool hasHtseqSummary(const StoredFile& file, const TableStart& start) {
    // Plates come as a thousand such files, so whole stretches are searched, by the name's rarest letter.
    const std::string_view before = "no", name = "no_feature";
    LineReader lines(file, Task());
    for (std::string_view text; !(text = lines.buffered()).empty(); lines.consume(text.size(), 0)) {
        for (auto at = text.find('_', before.size()); at != std::string_view::npos; at = text.find('_', at + 1)) {
            if (!text.substr(at - before.size()).starts_with(name)) continue;
            const std::string_view line = text.substr(text.find_last_of("\r\n", at) + 1);
            const std::string_view field = line.substr(0, line.find(start.separator));
            if (field.substr(std::min(field.size(), field.find_first_not_of("_\" "))).starts_with(name)) return true;
        }
    }
    return false;
}

bool hasSpace(std::string_view title) {
    return title.find(' ') != std::string_view::npos;
}

TableVerdict judgeOneColumn(const StoredFile& file, const TableStart& start, const Sides& sides) {
    if (sides.rows.hasCells || isCellTitle(sides.corner) || start.textColumns.empty()) return {};
    const auto holdsCells = [](const auto& names) { return shareOf(names, looksLikeCell) > cellShare; };
    if (std::ranges::any_of(start.rowNames(), holdsCells)) {
        return {.objection =
                    "has a cell and a number on each row. If these are counts, give it three columns under one row of "
                    "titles: gene, cell and count."};
    }
    const bool isFeatureCounts = sides.corner == "Geneid" && std::ranges::count(start.titles, "Strand") > 0;
    if (isFeatureCounts || hasHtseqSummary(file, start)) return {TableKind::OneCell};
    const std::string& title = start.titles[start.valueColumns[0]];
    const bool isCount = plainTitle(title) == "counts" || !looksLikeMeasure(title);
    if (!sides.rows.hasGenes || !isCount || start.hasFractions) return {};
    return {TableKind::MaybeOneCell, "has one number a gene. If it is one cell, open the files of all cells together."};
}

TableVerdict judgeManyColumns(const StoredFile& file, const TableStart& start, const Sides& sides) {
    if (!start.hasHeader) {
        if (!sides.rows.hasCells && hasHtseqSummary(file, start)) return {TableKind::Dense};
        return {.objection =
                    "has no row of titles. Put the names of the cells or genes above the columns, without a #."};
    }
    const bool isWide = start.valueColumns.size() >= wideTable;
    const bool rowsAreCells = sides.rows.hasCells || isCellTitle(sides.corner);
    const bool rowsAreGenes = sides.rows.hasGenes || isGeneTitle(sides.corner);
    const std::vector<std::string> titles = start.valueTitles();

    // The cells of a wide table may be called "donor1_7".
    const bool isGeneTable = isWide && rowsAreGenes && (!start.hasFractions || titles.size() >= 4 * wideTable);
    const double measures = shareOf(titles, looksLikeMeasure) + (rowsAreCells ? shareOf(titles, hasSpace) : 0);
    TableVerdict describes{.objection = "seems to describe cells, genes or samples, with columns such as " +
                                        excerpt(titles[0]) + ". Open it together with the counts."};
    if (!isGeneTable && measures > (isWide ? 0.2 : 0)) return describes;
    if (isWide || sides.columns.hasCells) return {TableKind::Dense};

    if (hasWord(sides.corner, {"sample", "samples", "library", "run", "metric"}) || looksLikeMeasure(sides.corner)) {
        if (!isIdTitle(sides.corner)) return describes;
    }
    const bool hasLabels = !start.measureColumns.empty() || std::ranges::any_of(start.textColumns, [&](int index) {
        return index != start.textColumns[0] && !isIdTitle(start.titles[index]);
    });
    const bool isCalledCounts =
        hasWord(FileName(file.name).stem, {"count", "counts", "matrix", "expression", "dge", "umi", "tpm"});
    if (sides.columns.hasGenes) return hasLabels && !isCalledCounts ? describes : TableVerdict{TableKind::Dense};
    if (rowsAreCells) return describes;
    if (rowsAreGenes ? isCalledCounts || !start.hasFractions : isCalledCounts && !hasLabels) return {TableKind::Dense};
    return {.objection =
                "has numbers, but few columns, and no names that look like barcodes. If it holds counts, "
                "put \"counts\" in the file's name."};
}

}  // namespace

bool mayBeCountTable(const StoredFile& file) {
    const FileName name(file.name);
    return name.isTable() || isAmong(name.extension, {"", "tab", "table", "dat", "out", "raw", "count", "counts", "dge",
                                                      "htseq", "featurecounts"});
}

TableVerdict judgeTable(const StoredFile& file) {
    const TableStart start(file);
    if (start.hasHeader && start.rows.empty()) return {.objection = "has no rows below its titles. Export it again."};
    if (start.titles.empty()) return {.objection = "is empty. Export or download it again."};
    if (start.valueColumns.empty()) return {};
    if (isLongTable(file, start)) return {TableKind::Long};
    const Sides sides(start);
    TableVerdict verdict =
        start.valueColumns.size() == 1 ? judgeOneColumn(file, start, sides) : judgeManyColumns(file, start, sides);
    if (verdict.kind == TableKind::Other) return verdict;
    if (start.hasNegatives) {
        return {.objection = "has negative values, so these are not counts. Export the raw counts, not scaled values."};
    }
    const std::string stem = FileName(file.name).stem;
    if (hasWord(stem, {"adt", "hto", "cmo", "hashtag", "hashtags"}) && !hasWord(stem, {"rna", "gex"}) &&
        std::min(start.rows.size(), start.valueColumns.size()) < 4 * wideTable) {
        return {.objection = "is named as counts of antibodies or hashtags. Open the counts of genes, or rename it."};
    }
    return verdict;
}

Guess orientationGuess(std::string value, std::string reason) {
    return {"orientation", "Rows of the table", std::move(value), {genesInRows, cellsInRows}, std::move(reason)};
}

std::optional<Guess> orientationByNames(const std::string& file, const Texts& rowNames, const Texts& columnNames) {
    Side rows, columns;
    rows.see(rowNames);
    columns.see(columnNames);
    return orientationBySides(file, rows, columns);
}

bool decideCellsInRows(const std::string& file, const TableStart& start, std::size_t rows, const Choices& choices,
                       std::vector<Guess>& made) {
    const auto settle = [&](const char* value, const std::string& reason) {
        return decide(orientationGuess(value, file + reason), choices, made) == cellsInRows;
    };
    const Sides sides(start);
    if (const auto named = orientationBySides(file, sides.rows, sides.columns))
        return decide(*named, choices, made) == cellsInRows;
    if (isGeneTitle(sides.corner) || isCellTitle(sides.corner)) {
        return settle(isGeneTitle(sides.corner) ? genesInRows : cellsInRows,
                      " titles its rows " + excerpt(sides.corner) + ".");
    }
    if (!start.hasHeader) return settle(genesInRows, " ends in HTSeq's summary rows.");
    const std::size_t columns = start.valueColumns.size();
    const std::string shape = " has " + countOf(rows, "row") + " and " + countOf(columns, "column");
    const auto fitsGenome = [](std::size_t count) { return count >= 10'000 && count <= 70'000; };
    constexpr std::size_t tooFewForGenome = 2000;
    if (fitsGenome(rows) && columns < tooFewForGenome)
        return settle(genesInRows, shape + ": only the rows fit a genome.");
    if (fitsGenome(columns) && rows < tooFewForGenome) {
        return settle(cellsInRows, shape + ": only the columns fit a genome.");
    }
    return settle("", shape + ", and their names do not show which are the genes.");
}

}  // namespace cellproof
