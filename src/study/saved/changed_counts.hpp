#pragma once

#include "study/study.hpp"

namespace cellproof {

// Saved work reads its files again, and a later release may read them better.

/// The saved record of the stage `read`: a hash of each loaded cell's id, and one of its barcode. A result.h5ad has
/// none, because its counts cannot change and hashes would lead to sealed barcodes.
Json identitiesOfCells(const Study& study);

/// Whether the stored stages no longer hold for the counts that the study has just read.
bool countsHaveChanged(const Study& study, const Json& saved);

/// Moves the plan's names, edits and selections to the same cells among the new counts, and notes what has changed.
void carryOverWork(Study& study, const Json& saved, const Task& task);

}  // namespace cellproof
