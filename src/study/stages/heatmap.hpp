#pragma once

#include "study/stage.hpp"

namespace cellproof {

/// Answers the queries of the heatmap. Its choices travel in the query, so looking never changes the plan.
///
/// | Query | Answer |
/// |---|---|
/// | `heatmap/REQUEST` | JSON: the arrangement. Null if the request is not understood |
/// | `heatmap_values/…` | Genes × the study's first cells, by row. The arrangement's `values` is the whole query |
/// | `heatmap_columns` | JSON: `{name, levels[]}` of each column that may be shown. One of numbers has no levels |
/// | `heatmap_column/NAME` | Each cell's level or number, NaN where it has none. Null while the column is sealed |
///
/// REQUEST is JSON with the fields of `HeatmapRequest`. The arrangement has `genes[]` from top to bottom, `cells[]`
/// from left to right, `notes[]`, an `id` that differs when anything else does, and `gene_tree[]` and `cell_tree[]`.
/// A tree has five numbers a merge: the place and height of each child, and its own height. The root's height is 1.
struct Heatmap : StageResult {
    static const Stage stage;

    Answer answer(const Study& study, std::string_view query) const override;
};

}  // namespace cellproof
