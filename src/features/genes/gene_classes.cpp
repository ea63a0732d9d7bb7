#include "features/genes/gene_classes.hpp"

#include <regex>

#include "base/lists.hpp"
#include "prep/mitochondrial_genes.hpp"
#include "study/assets.hpp"

namespace cellproof {

std::vector<int> genesOfClass(const std::string& kind, const Source& source) {
    static const Json lists = asset("gene_classes");
    if (kind == "mitochondrial") return findMitochondrialGenes(source.genes());
    if (kind != "ribosomal") return source.readGenes(lists.at(kind).at("genes").get<std::string>()).ascending();
    // The proteins, in the spellings of mammals, fly and worm, but not the kinases such as RPS6KA1.
    static const std::regex protein(R"(rp[ls]-?(a|p?\d+([abxy]|l|al)?\d?(\.\d)?))", std::regex::icase);
    return placesWhere(source.genes().count(), [&](int gene) {
        const std::string& symbol = source.genes().symbols[gene];
        return (symbol.starts_with('R') || symbol.starts_with('r')) && std::regex_match(symbol, protein);
    });
}

}  // namespace cellproof
