#pragma once

#include "io/hdf5/stored_survey.hpp"
#include "study/study.hpp"

namespace cellproof {

/// The cells that were read, as a result holds them: in the input's order or, while the key is sealed, shuffled and
/// without what could identify them.
struct StoredInput : hdf5::StoredSurvey {
    explicit StoredInput(const Study& study);

    bool hasSamples = true;  // False while they would give the key away.

    // For each row of X:
    std::vector<int> keptCells;    // Its place in `Cells`.
    std::vector<int> surveyCells;  // Its place in `survey`.
};

}  // namespace cellproof
