#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "matrix/gene_index.hpp"

namespace cellproof {

struct GeneList {
    std::vector<int> genes;  // Ascending, each once.
    std::vector<std::string> unknown;

    /// Adds a sentence if any name is unknown. `list` completes "2 genes of …".
    void reportUnknown(const std::string& list, std::vector<std::string>& notes) const;
};

/// Reads names as people paste them: from prose, a spreadsheet, or a list in Python or R.
GeneList readGeneList(std::string_view text, const GeneIndex& index);

}  // namespace cellproof
