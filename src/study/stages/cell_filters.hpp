#pragma once

#include <functional>
#include <string>
#include <vector>

#include "matrix/count_matrix.hpp"
#include "prep/cell_measures.hpp"
#include "study/stage.hpp"

namespace cellproof {

struct FilterStep {
    std::string setting;  // Such as "/filter/gates/0".
    int removed = 0;      // Of the cells that the steps before it left.
};

/// Cells that are narrowed down, step by step.
struct CellSelection {
    explicit CellSelection(int count);

    std::vector<int> cells;  // Ascending.
    std::vector<FilterStep> steps;
    std::vector<std::string> notes;

    /// Returns how many went.
    int remove(const std::string& setting, const std::function<bool(int cell)>& unwanted);
};

/// Applies the list of gates at `setting`, and notes the genes that the data lack. A gate without names does nothing.
/// Throws InputError if the data have too few of a gate's genes for it to keep any cell.
void applyGates(const Study& study, const std::string& setting, const CountMatrix& counts, CellSelection& selection,
                const Task& task);

/// The plan's filters in order: empty cells, genes, depth, gates.
CellSelection filterCells(const Study& study, const CountMatrix& counts, const CellMeasures& measures,
                          const Task& task);

}  // namespace cellproof
