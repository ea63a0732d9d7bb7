#pragma once

#include <span>

#include "io/input.hpp"
#include "io/stored_file.hpp"

namespace cellproof {

/// If one matrix tells its samples apart around the barcodes, as in "ACGT…-2" or "ctrl_ACGT…", adds the column
/// `barcode_sample`. Cell Ranger's aggregation.csv among `files` names the samples, and adds its other columns.
void addBarcodeSamples(std::span<const StoredFile> files, Survey& survey, const Task& task);

}  // namespace cellproof
