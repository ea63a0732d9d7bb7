#pragma once

#include "io/input.hpp"
#include "io/stored_file.hpp"

namespace cellproof {

/// Joins a table with a row for each sample by sample name, and gives every cell the values of its sample.
/// Throws InputError, and leaves `survey` as it was, if no sample matches or one has rows that differ.
void joinSampleSheet(const StoredFile& file, Survey& survey, const Task& task);

}  // namespace cellproof
