#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/partition.hpp"

namespace cellproof {

/// A column of text with one value a cell, such as its sample or its label.
struct Annotation {
    std::string name;
    std::vector<std::string> levels;  // The different values, sorted.
    std::vector<int> levelOf;         // `unassigned` where a cell has no value.

    /// An empty text means that the cell has no value.
    static Annotation fromTexts(std::string name, std::span<const std::string> texts);

    /// The column for these cells, without the levels that none of them has.
    Annotation select(std::span<const int> cells) const;
    /// The same with every level, so that each keeps its number.
    Annotation selectWithAllLevels(std::span<const int> cells) const;

    const std::string& textOf(int cell) const;
    int cellsWithValue() const;

    bool operator==(const Annotation&) const = default;
};

}  // namespace cellproof
