#pragma once

#include <span>
#include <string>

#include "markers/naming.hpp"
#include "study/json.hpp"

namespace cellproof {

/// Why the rule gave a cluster its name, or none, in sentences.
std::string namingReason(const Naming& naming, std::span<const CellType> types);

/// `{type, gene, enrichment, mean, detected}` for each gene of the types that the reason speaks of.
Json namingEvidence(const Naming& naming, std::span<const CellType> types, std::span<const GeneLevel> levels);

}  // namespace cellproof
