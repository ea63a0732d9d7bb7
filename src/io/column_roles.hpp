#pragma once

#include <string>
#include <vector>

#include "io/input.hpp"

namespace cellproof {

/// What a column says about the experiment.
enum class ColumnRole {
    sample,
    donor,
    batch,  // Scanpy calls the files that it joins so, which makes them samples where nothing else is.
    run,
    condition,
};

/// The annotation that holds the input's own column `sample`, whose title the survey's samples have taken.
inline const std::string ownSampleColumn = "sample_2";

/// Whether the title is a usual one for this role, in any spelling.
bool isTitleOf(ColumnRole role, const std::string& title);

/// Whether the values are few enough, and cover enough cells, to be samples and not ids or a subset.
bool couldNameSamples(const Annotation& column);

/// The annotations with a title of this role and fitting values, the likeliest first.
std::vector<const Annotation*> columnsWithRole(ColumnRole role, const Survey& survey);

/// Each cell's file or folder, under the name "sample".
Annotation filesOfCells(const Survey& survey);

}  // namespace cellproof
