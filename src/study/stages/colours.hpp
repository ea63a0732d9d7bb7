#pragma once

#include <optional>

#include "matrix/gene_index.hpp"
#include "study/stage.hpp"

namespace cellproof {

/// Answers the queries that colour cells or summarise them by group. Columns, keys and gene sets are looked up at each
/// query, because they change without this stage running again. A column that is not among `visibleColumns` gives null.
///
/// | Query | Answer |
/// |---|---|
/// | `gene/NAME` | Each cell's ln(1 + 10,000 × count / total), or null for an unknown gene |
/// | `genes/TEXT` | JSON: `exact`, the gene of that name or null, and `similar[]` |
/// | `geneset/NAME` | Each cell's score for that set of `/gene_sets` |
/// | `column/NAME` | Each cell's index into `levels/NAME`, or −1 |
/// | `number/NAME` | Each cell's number in a numeric column, or NaN |
/// | `violins/VALUES⏎GROUPS` | JSON: for each group, `{cells, mean, quartiles[5], density[]}` as in `ValueSpread` |
/// | `composition/PARTS⏎GROUPS` | JSON: `[group][part]` of cells, with a last part for those that have none |
///
/// ⏎ is a line feed. VALUES is a query of `valuesOf`. PARTS and GROUPS are `partition/NAME` or `column/NAME`.
///
/// The summary gets `annotations[]` of `{name, levels}` for the columns that can be shown as categories,
/// `sealed_annotations[]` of names, and `gene_sets[]` of `{name, genes, controls, unknown[], problem}`.
struct Colours : StageResult {
    static const Stage stage;

    GeneIndex index;
    std::vector<int> expressionBinOf;  // By gene.

    explicit Colours(const Genes& genes) : index(genes) {}

    /// A value for each cell, for `gene/`, `geneset/`, `column/`, `number/`, `antibody/` and `measure/` queries.
    /// Nothing if the name is unknown or sealed. A stage that keeps a `geneset/` must list the setting `/gene_sets`.
    std::optional<std::vector<float>> valuesOf(const Study& study, std::string_view query) const;

    /// A name for `gene/NAME`: the symbol, or the id where the symbol leads to another gene.
    const std::string& geneName(const Genes& genes, int gene) const;

    void describe(const Study& study, Json& summary) const override;
    Answer answer(const Study& study, std::string_view query) const override;
};

/// Whether the gene's symbol or id contains the text.
bool geneMentions(const Genes& genes, int gene, const std::string& lowerText);

}  // namespace cellproof
