#pragma once

#include <string>
#include <vector>

#include "study/study.hpp"

namespace cellproof {

/// The two sides of the plan's `/comparison`, which have no cell in common.
struct ComparedCells {
    std::string firstName;
    std::string secondName;
    std::vector<int> first;
    std::vector<int> second;
    std::string overlap;  // What became of the cells in both, if there are any.

    /// Differs whenever the cells do.
    std::string digest() const;
};

/// Throws InputError if the plan names no selection, or sides that cannot be compared.
ComparedCells comparedCells(const Study& study);

/// JSON, with a list for each column and the genes by descending z. It leaves out the genes that are rare on both
/// sides.
std::string comparisonTable(const Study& study, const ComparedCells& sides, const Task& task);

/// CSV, with every gene.
std::string comparisonFile(const Study& study, const ComparedCells& sides, const Task& task);

}  // namespace cellproof
