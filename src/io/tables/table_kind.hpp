#pragma once

#include <optional>
#include <string>

#include "base/text.hpp"
#include "io/guess.hpp"
#include "io/tables/table_start.hpp"

namespace cellproof {

enum class TableKind {
    Other,         // Labels, a sample sheet, metrics, coordinates…
    Dense,         // A row for each gene and a column for each cell, or the reverse.
    Long,          // A row for each gene, cell and count.
    OneCell,       // From HTSeq or featureCounts.
    MaybeOneCell,  // Genes with one number each: counts only if there are several such files.
};

struct TableVerdict {
    TableKind kind = TableKind::Other;
    std::string objection;  // Why it is not taken for counts, as a sentence. May be empty.
};

/// Whether the file's name allows it to be a table of counts.
bool mayBeCountTable(const StoredFile& file);

/// Tells counts from the other tables that lie beside them. Throws InputError if the file is not a table of text.
TableVerdict judgeTable(const StoredFile& file);

/// Whether the rows are cells, from the names, the titles and the shape. See `decide`.
bool decideCellsInRows(const std::string& file, const TableStart& start, std::size_t rows, const Choices& choices,
                       std::vector<Guess>& made);

/// The guess "orientation", if the names along the two sides of a matrix tell it.
std::optional<Guess> orientationByNames(const std::string& file, const Texts& rowNames, const Texts& columnNames);

/// The guess "orientation". `value` is `genesInRows`, `cellsInRows`, or empty for a question.
Guess orientationGuess(std::string value, std::string reason);

inline constexpr const char* genesInRows = "genes_in_rows";
inline constexpr const char* cellsInRows = "cells_in_rows";

}  // namespace cellproof
