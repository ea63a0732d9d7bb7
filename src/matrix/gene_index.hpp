#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "matrix/gene_spelling.hpp"
#include "matrix/genes.hpp"

namespace cellproof {

/// Finds genes by symbol or id.
class GeneIndex {
public:
    explicit GeneIndex(const Genes& genes);

    /// An exact match wins over another spelling, a whole name over a part of one, a symbol over an id, and an earlier
    /// gene over a later.
    std::optional<int> find(std::string_view name) const;

private:
    std::unordered_map<std::string, int> exact_;
    std::unordered_map<std::string, int> plain_;
};

}  // namespace cellproof
