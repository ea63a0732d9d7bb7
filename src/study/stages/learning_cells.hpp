#pragma once

#include <string>
#include <vector>

#include "study/stage.hpp"

namespace cellproof {

/// Those of `Cells` on which genes are chosen, ascending: by column, then by gates, then a uniform sample.
/// Throws InputError if the column is sealed or too few cells are left.
std::vector<int> learningCells(const Study& study, std::vector<std::string>& notes, const Task& task);

/// Never runs, but is wanted while the column to learn on is sealed. A stage that needs it is thus dropped when that
/// column becomes a key, and outlasts every other change of keys.
extern const Stage learningFromKey;

}  // namespace cellproof
