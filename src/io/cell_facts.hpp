#pragma once

#include <functional>

#include "io/format.hpp"

// What the containers of Python and R say about their cells and features, once it is out of the container.

namespace cellproof {

/// The place of each of `cells` among `rows`, or `unassigned`.
std::vector<int> rowsOfCells(const Texts& cells, const Texts& rows);

/// Gives numbers to the sample's cells that have no name, with a note.
void nameUnnamedCells(SampleContents& sample, const std::string& fileName);

/// Adds what `read` gives for these `rows`, unless the sample has that name already. A Fault becomes a note.
void addColumn(SampleContents& sample, const std::string& fileName, std::span<const int> rows,
               const std::function<Annotation()>& read);

/// The same for a map, whose positions are x and y of each row, interleaved. None means that it is no map.
void addMap(SampleContents& sample, const std::string& fileName, const std::string& name, std::span<const int> rows,
            const std::function<std::vector<float>()>& read);

/// Keeps Seurat's active identities only where they divide the cells and no other column has them.
void dropIdleIdentities(SampleContents& sample);
inline const std::string identitiesColumn = "ident";

/// Sets the sample's features and their types from the columns with usual titles. `names` stand in for ids or symbols
/// that have no column.
void describeFeatures(SampleContents& sample, const std::string& fileName, const Texts& names, const Texts& titles,
                      const std::function<Texts(const std::string& title)>& column);

/// The first of `wanted`, which are in lower case, that is among the titles in any case. May be empty.
std::string firstTitleOf(const Texts& titles, std::initializer_list<std::string_view> wanted);

}  // namespace cellproof
