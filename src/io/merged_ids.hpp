#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "io/input.hpp"
#include "io/table_reader.hpp"

namespace cellproof {

struct MergedIds {
    std::size_t idColumn = 0;
    std::unordered_map<std::string, int> cellOf;
    std::vector<std::string> readings;  // Such as "…-1_2" as "…-1" of s2, for a note.
};

/// Merging tags each sample's barcodes, as in "AAAC-1_2" and "stim_AAAC-1". Which sample a tag stands for follows from
/// the barcodes that carry it or from a column of sample names, never from the order of the samples. Finds no cell
/// where that is not clear.
MergedIds matchMergedIds(std::span<const TableRow> rows, std::size_t width, const Survey& survey, const Task& task);

}  // namespace cellproof
