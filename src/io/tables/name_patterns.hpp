#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/format.hpp"

// What names and titles say about the rows and columns of a table.

namespace cellproof {

using Words = std::initializer_list<std::string_view>;

bool isAmong(std::string_view word, Words words);

/// The runs of letters, in lower case: "nCount_RNA.2" gives "ncount" and "rna".
std::vector<std::string> wordsOf(std::string_view text);

bool hasWord(std::string_view text, Words words);

bool isEnsemblId(std::string_view name);

/// The bases in a cell's id, as in "s1_AAACATACAACCAC-1_2". Empty if it has no run of eight.
std::string_view barcodeIn(std::string_view id);

/// A barcode, an archive's accession, a plate's well, or a name such as "cell_12".
bool looksLikeCell(std::string_view name);

/// An Ensembl id, a well-known symbol, or a symbol of a large family. Many true symbols are none of these.
bool looksLikeGene(std::string_view name);

/// The title of a column that describes cells, genes or samples, such as "nCount_RNA", "PC_3" or "p_val".
bool looksLikeMeasure(std::string_view title);

/// Among the names of genes, this may be a measure or a gene: PC_1, age and x, but also PCA3, PROB1 and Y.
bool mayBeMeasure(std::string_view title);

/// No gene has such a name: n_counts, cluster, percent.mt.
bool isSurelyMeasure(std::string_view title);

bool isGeneTitle(std::string_view title);
bool isCellTitle(std::string_view title);

/// HTSeq's tallies of reads without a gene, and a spreadsheet's totals.
bool isSummaryName(std::string_view name);

/// The column that names the cells: the first, unless it repeats itself where a later one is like ids by title or
/// values.
std::size_t columnOfCellIds(std::span<const std::vector<std::string>> columns, std::span<const std::string> titles);

/// Names for cells that `file` leaves without any. Adds a note.
std::vector<std::string> numberedCells(std::size_t count, const std::string& file, SampleContents& sample);

/// Adds a note if a spreadsheet has turned some of the sample's gene names into dates.
void flagDates(SampleContents& sample, const std::string& file);

}  // namespace cellproof
