#pragma once

#include "matrix/count_matrix.hpp"
#include "prep/cell_measures.hpp"
#include "study/stage.hpp"

namespace cellproof {

/// The counts of all cells, or of a uniform sample, shuffled.
struct Loaded : StageResult {
    static const Stage stage;

    CountMatrix counts;  // Never logged: a file's logarithm is undone.
    CountMatrix antibodies;
    double totalInFile = 0;
    std::vector<int> origin;  // Each cell's place in the survey. This leads to its labels, so no method gets it.
    CellMeasures measures;
    std::string digest;  // Of the gene symbols and the counts.

    Answer answer(const Study& study, std::string_view query) const override;
};

}  // namespace cellproof
