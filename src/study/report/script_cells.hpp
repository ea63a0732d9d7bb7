#pragma once

#include <span>
#include <vector>

#include "study/report/python.hpp"
#include "study/study.hpp"

namespace cellproof {

/// Reads the input into `data`, and leaves just the study's cells in it. Cells and genes are named by their places
/// in the input, which are unique where names are not, and which tie no cluster to a sealed label.
void scriptCells(Python& script, const Study& study);

/// Values as `np.repeat` takes them.
struct Runs {
    std::vector<int> values;
    std::vector<int> lengths;
};

Runs runsOf(std::span<const int> values);

/// Symbols by place, as the script's function `genes` takes them.
Json genesByPlace(const Study& study, std::span<const int> genes);

}  // namespace cellproof
