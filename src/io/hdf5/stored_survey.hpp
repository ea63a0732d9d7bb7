#pragma once

#include <optional>

#include "io/hdf5/writer.hpp"
#include "io/stored_file.hpp"

// The part of a result that stands in for the files that it was made from: see docs/command-line.md.

namespace cellproof::hdf5 {

inline constexpr int resultVersion = 1;

struct StoredSurvey {
    Survey survey;  // Its samples need only `name`, `format` and `cells`.

    /// Each cell's row in `kept`, or -1 - its row in `removed`.
    std::vector<int> rows;
    CountMatrix kept;
    CountMatrix removed;
    CountMatrix antibodies;  // Of all cells.
};

/// Writes uns/cellproof/input. The caller writes `kept` as X, and the genes as var.
void writeSurvey(const Writer& input, const StoredSurvey& stored, const Task& task);

/// Nothing if the HDF5 file is no result of Cellproof or, with a note, if another program has changed its cells or
/// counts. Throws InputError if it is damaged or of a newer format.
std::optional<Survey> surveyResult(const StoredFile& file, std::vector<std::string>& notes, const Task& task);

}  // namespace cellproof::hdf5
