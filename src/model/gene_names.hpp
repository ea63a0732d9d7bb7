#pragma once

#include <string>
#include <vector>

namespace cellproof {

/// Reads names as people paste them: from prose, a spreadsheet, or a list in Python or R. They keep their order.
std::vector<std::string> splitGeneNames(std::string_view text);

/// The list as a text to edit.
std::string joinGeneNames(const std::vector<std::string>& names);

}  // namespace cellproof
