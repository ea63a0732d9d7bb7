#pragma once

#include "study/views.hpp"

namespace cellproof {

/// The data's genes of one kind, ascending: "ribosomal", "mitochondrial", or a list of assets/gene_classes.json.
std::vector<int> genesOfClass(const std::string& kind, const Source& source);

}  // namespace cellproof
