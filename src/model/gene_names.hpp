#pragma once

#include <string>
#include <vector>

namespace cellproof {

/// Reads names as people paste them: from prose, a spreadsheet, or a list in Python or R. They keep their order.
std::vector<std::string> splitGeneNames(std::string_view text);

}  // namespace cellproof
