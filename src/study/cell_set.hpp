#pragma once

#include <span>

#include "study/results.hpp"

namespace cellproof {

// A set of cells as a text that can live in a plan. It numbers cells in the shuffled order of `Loaded`, because the
// survey's order would give their samples away, and it starts with that result's digest. So it survives a change of
// filter, and never lands on other cells.

std::string encodeLoadedCells(const Loaded& loaded, std::span<const int> places);

/// Whether each of the `cells` that were loaded under `digest` is in the set. Nothing if it was made for others.
std::optional<std::vector<bool>> decodeLoadedCells(const std::string& text, const std::string& digest,
                                                   std::size_t cells);

/// The kept cells that are in the set, ascending. Nothing if the text is damaged, or was made for other counts, another
/// sample of them or another seed.
std::optional<std::vector<int>> decodeCells(const Loaded& loaded, const Cells& cells, const std::string& text);

/// `kept` are places in `Cells`, in any order. Equal sets give equal texts.
std::string encodeCells(const Loaded& loaded, const Cells& cells, std::span<const int> kept);

}  // namespace cellproof
