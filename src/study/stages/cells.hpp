#pragma once

#include "matrix/count_matrix.hpp"
#include "prep/cell_measures.hpp"
#include "study/stage.hpp"
#include "study/stages/cell_filters.hpp"

namespace cellproof {

/// The cells that pass the filter. Every later result has its cells in this order.
struct Cells : StageResult {
    static const Stage stage;

    CountMatrix counts;
    CountMatrix antibodies;
    std::vector<int> origin;  // As in Loaded.
    CellMeasures measures;
    std::vector<float> doubletScores;  // Empty if there are none.
    std::vector<FilterStep> steps;

    int count() const { return counts.cells(); }
    /// The loaded cells that no step removed.
    std::vector<int> placesInLoaded(const Study& study) const;
    /// Fills in all but `steps` with those cells.
    void takeRemaining(const Study& study);

    void describe(const Study& study, Json& summary) const override;
    Answer answer(const Study& study, std::string_view query) const override;
};

}  // namespace cellproof
