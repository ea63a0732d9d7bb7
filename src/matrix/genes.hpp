#pragma once

#include <string>
#include <vector>

namespace cellproof {

/// The names of a matrix's genes. Symbols may repeat; where a file has one name a gene, it is both.
struct Genes {
    std::vector<std::string> ids;
    std::vector<std::string> symbols;

    int count() const { return static_cast<int>(ids.size()); }

    bool operator==(const Genes&) const = default;
};

}  // namespace cellproof
