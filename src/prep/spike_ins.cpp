#include "prep/spike_ins.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace cellproof {
namespace {

/// ERCC1 to ERCC8 are genes. A spike-in has five digits, after any separator that a program has made of its hyphen.
bool isSpikeInName(const std::string& name) {
    if (name.starts_with("r_") || (name.starts_with("SIRV") && name.find_first_of("0123456789") == 4)) return true;
    const std::size_t start = lowerCase(name).rfind("ercc");
    if (start == std::string::npos) return false;
    const std::size_t digits = name.find_first_not_of("-_.", start + 4);
    return digits != std::string::npos &&
           std::min(name.find_first_not_of("0123456789", digits), name.size()) == digits + 5;
}

}  // namespace

std::vector<int> findSpikeIns(const Genes& genes) {
    std::vector<int> found;
    for (int gene = 0; gene < genes.count(); ++gene) {
        if (isSpikeInName(genes.symbols[gene]) || isSpikeInName(genes.ids[gene])) found.push_back(gene);
    }
    return found;
}

}  // namespace cellproof
