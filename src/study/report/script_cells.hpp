#pragma once

#include <span>

#include "study/report/python.hpp"
#include "study/study.hpp"

namespace cellproof {

/// Reads the input into `data`, and leaves just the study's cells in it. Cells and genes are named by their places
/// in the input, which are unique where names are not, and which tie no cluster to a sealed label.
void scriptCells(Python& script, const Study& study);

/// Symbols by place, as the script's function `genes` takes them.
Json genesByPlace(const Study& study, std::span<const int> genes);

}  // namespace cellproof
