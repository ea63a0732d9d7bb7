#pragma once

#include <string>
#include <string_view>
#include <vector>

// The ways in which references and tools spell one gene.

namespace cellproof {

/// A name in lower case, without a genome prefix ("GRCh38_", "mm10___") or the version of an Ensembl id.
std::string plainGeneName(std::string_view name);

/// The plain names that `name` joins, as in "ENSG00000167286|CD3D", "CD3D_ENSG00000167286" or "CD3D__chr11". Just its
/// own plain name if it joins none.
std::vector<std::string> partsOfGeneName(std::string_view name);

/// A plain name as it is after R's make.names and Seurat: "hla-a", "hla_a" and "hla.a" all give the last.
std::string withDots(std::string plainName);

/// The symbol of a plain Ensembl id, for mitochondrial proteins and the built-in panels' genes. Otherwise empty.
std::string_view knownSymbolOf(std::string_view plainId);

}  // namespace cellproof
