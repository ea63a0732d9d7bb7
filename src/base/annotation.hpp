#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/partition.hpp"

namespace cellproof {

/// A column with one value a cell, such as its sample or its label.
///
/// A measurement is a column of numbers that few cells share. It has no levels, because a text for each number would
/// take ten times the memory and most of a study's time.
struct Annotation {
    class Numbers;

    std::string name;
    std::vector<std::string> levels;  // The different values, sorted.
    std::vector<int> levelOf;         // `unassigned` where a cell has no value.
    std::vector<std::string> order;   // The levels as a factor lists them. Empty if that is as they are sorted.
    std::shared_ptr<const Numbers> measured;

    /// An empty text means that the cell has no value.
    static Annotation fromTexts(std::string name, std::span<const std::string> texts);
    /// The same for the fields of a table, which may spell a measurement.
    static Annotation fromFields(std::string name, std::span<const std::string> texts);
    /// A factor. Each code is a place in `categories`, or `unassigned`.
    static Annotation fromCodes(std::string name, std::span<const std::string> categories, std::vector<int> codes);
    /// NaN means no value. `single` says that they were floats, which take fewer digits.
    static Annotation fromNumbers(std::string name, std::span<const double> numbers, bool single = false);
    /// The cells of all parts, one after another. A null part stands for cells without a value.
    static Annotation stack(std::string name, std::span<const Annotation* const> parts, std::span<const int> sizes);

    /// The column for these cells, without the levels that none of them has. An `unassigned` cell has no value.
    Annotation select(std::span<const int> cells) const;
    /// The same with every level, so that each keeps its number.
    Annotation selectWithAllLevels(std::span<const int> cells) const;

    /// The column itself or, for a measurement, one with a level for each number, which is made on first use.
    const Annotation& withLevels() const;

    const std::string& textOf(int cell) const;
    int cells() const;
    int cellsWithValue() const;

    /// With the levels in the factor's order.
    Annotation inOrder() const;

    bool operator==(const Annotation& other) const;
};

}  // namespace cellproof
