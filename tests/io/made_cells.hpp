#pragma once

#include "io/guess.hpp"
#include "scratch_folder.hpp"

namespace cellproof {

/// Simulated cells of one type, with depths that differ as those of droplets do.
struct MadeCells {
    MadeCells(std::uint64_t seed, int cells, int genes = 400);

    MadeCells withCells(int first, int count) const;
    MadeCells withGenes(const std::function<bool(int)>& keep) const;
    MadeCells withValues(const std::function<double(int cell, double value)>& change) const;
    MadeCells operator+(const MadeCells& other) const;

    double total(int cell) const;
    FileSet files(const std::string& prefix) const;

    Rows rows;
    Texts barcodes;
    Genes genes;
};

/// Empty if no such guess was made.
std::string guessOf(const Survey& survey, const std::string& name);

}  // namespace cellproof
