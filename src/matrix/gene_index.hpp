#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "matrix/genes.hpp"

namespace cellproof {

/// A name in lower case, without a genome prefix ("GRCh38_", "mm10___") or the version of an Ensembl id.
std::string plainGeneName(std::string_view name);

/// Finds genes by symbol or id.
class GeneIndex {
public:
    explicit GeneIndex(const Genes& genes);

    /// An exact match wins over a match of plain names, a symbol over an id, and an earlier gene over a later.
    std::optional<int> find(std::string_view name) const;

private:
    std::unordered_map<std::string, int> exact_;
    std::unordered_map<std::string, int> plain_;
};

}  // namespace cellproof
