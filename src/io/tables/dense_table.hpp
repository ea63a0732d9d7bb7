#pragma once

#include "io/format.hpp"

namespace cellproof {

/// A table with a number for every gene and cell, either way round.
SampleContents openDenseTable(const StoredFile& file, const Choices& choices, const Task& task);

/// Joins files with one column of counts each, as HTSeq and featureCounts write them, into one sample.
SampleContents openCellFiles(std::span<const StoredFile* const> files, const Choices& choices, const Task& task);

}  // namespace cellproof
