#include "matrix/gene_index.hpp"

#include <utility>
#include <vector>

namespace cellproof {

GeneIndex::GeneIndex(const Genes& genes) {
    exact_.reserve(2 * genes.count());
    plain_.reserve(2 * genes.count());
    std::vector<std::pair<std::string, int>> joined, known;
    for (const auto* names : {&genes.symbols, &genes.ids}) {
        for (int gene = 0; gene < genes.count(); ++gene) {
            exact_.try_emplace((*names)[gene], gene);
            const std::vector<std::string> parts = partsOfGeneName((*names)[gene]);
            plain_.try_emplace(withDots(parts.size() == 1 ? parts[0] : plainGeneName((*names)[gene])), gene);
            for (const std::string& part : parts) {
                if (parts.size() > 1) joined.emplace_back(part, gene);
                if (const auto symbol = knownSymbolOf(part); !symbol.empty())
                    known.emplace_back(plainGeneName(symbol), gene);
            }
        }
    }
    for (const auto* names : {&joined, &known}) {
        for (const auto& [name, gene] : *names) plain_.try_emplace(withDots(name), gene);
    }
}

std::optional<int> GeneIndex::find(std::string_view name) const {
    if (const auto found = exact_.find(std::string(name)); found != exact_.end()) return found->second;
    std::vector<std::string> spellings = partsOfGeneName(name);
    // A chromosome or an Entrez number would match some other gene.
    std::erase_if(spellings, [](const std::string& part) {
        return part.starts_with("chr") || part.find_first_not_of("0123456789") == std::string::npos;
    });
    spellings.insert(spellings.begin(), plainGeneName(name));
    for (const std::string& spelling : spellings) {
        if (const auto found = plain_.find(withDots(spelling)); found != plain_.end()) return found->second;
    }
    return std::nullopt;
}

}  // namespace cellproof
