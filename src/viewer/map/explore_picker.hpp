#pragma once

#include "viewer/map/colourings.hpp"

namespace cellproof::viewer {

/// A list of colourings that stays short. Many antibodies, columns or gene sets fold into one entry, and while one of
/// them is chosen, a second line lists them beside a field for `search`. Returns the query that was just picked.
std::optional<std::string> pickColouring(const std::string& label, const std::vector<Colouring>& list,
                                         const std::string& chosen, std::string& search, float width = 0);

}  // namespace cellproof::viewer
