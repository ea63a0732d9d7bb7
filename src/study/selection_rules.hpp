#pragma once

#include <string>
#include <vector>

#include "study/study.hpp"

namespace cellproof {

struct PickedCells {
    std::vector<int> cells;  // Ascending places in `Cells`.
    std::string name;        // A short one, to propose.
    std::string description;
};

/// The cells that a rule of docs/selections.md picks. Throws InputError if the rule cannot be applied.
PickedCells pickCells(const Study& study, const Json& rule);

/// The annotations that a rule may use now: those with several values that are not sealed.
std::vector<std::string> selectableColumns(const Study& study);

/// The cells of an item of `/selections`. Throws InputError if it was made for other cells.
std::vector<int> cellsOfSelection(const Study& study, const Json& selection);

/// The place in `/selections`. Throws InputError if there is none of this name.
std::size_t selectionNamed(const Plan& plan, const std::string& name);

}  // namespace cellproof
