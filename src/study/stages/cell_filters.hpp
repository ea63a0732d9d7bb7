#pragma once

#include <functional>
#include <string>
#include <vector>

#include "matrix/count_matrix.hpp"
#include "study/stage.hpp"

namespace cellproof {

struct FilterStep {
    std::string setting;       // Such as "/filter/gates/0".
    std::string reason;        // Completes "cells with".
    std::vector<int> removed;  // Of the cells that the steps before it left.
};

/// Cells that are narrowed down, step by step.
struct CellSelection {
    explicit CellSelection(int count);

    std::vector<int> cells;  // Ascending.
    std::vector<FilterStep> steps;
    std::vector<std::string> notes;

    void remove(const std::string& setting, const std::function<bool(int cell)>& unwanted, std::string reason = {});
};

/// Applies the list of gates at `setting`, and notes the genes that the data lack. A gate without names does nothing.
/// Throws InputError if the data have too few of a gate's genes for it to keep any cell.
void applyGates(const Study& study, const std::string& setting, const CountMatrix& counts, CellSelection& selection,
                const Task& task);

/// The plan's filters on the loaded cells, in order: empty cells, quality thresholds, doublets, gates.
CellSelection filterCells(const Study& study, const Task& task);

/// Whether today's quality thresholds set aside just what `steps` did. A study of an earlier release may keep others.
bool followsQualityRules(const Study& study, const std::vector<FilterStep>& steps);

/// removed.csv: each cell that `steps` set aside, and why. While the key is sealed it has neutral ids and no sample.
std::string removedCellTable(const Study& study, const std::vector<FilterStep>& steps);

}  // namespace cellproof
