#include "study/stages/mitochondrial_choice.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "prep/mitochondrial_genes.hpp"

namespace cellproof {

GeneList mitochondrialGenesOf(const Study& study) {
    const Genes& genes = study.survey().genes;
    const Json& named = study.plan().at("/filter/mitochondrial_genes");
    if (named.is_null()) return {findMitochondrialGenes(genes)};

    GeneList list = readGeneList(named.get<std::string>(), GeneIndex(genes));
    std::erase_if(list.unknown, [&](const std::string& name) {
        if (name.size() < 2 || !name.ends_with('*')) return false;
        const std::string start = lowerCase(name.substr(0, name.size() - 1));
        const std::size_t before = list.genes.size();
        for (int gene = 0; gene < genes.count(); ++gene) {
            if (lowerCase(genes.symbols[gene]).starts_with(start) || lowerCase(genes.ids[gene]).starts_with(start))
                list.genes.push_back(gene);
        }
        return list.genes.size() > before;
    });
    std::ranges::sort(list.genes);
    list.genes.erase(std::ranges::unique(list.genes).begin(), list.genes.end());
    return list;
}

void reportMitochondrialGenes(const GeneList& list, std::vector<std::string>& notes) {
    list.reportUnknown("your mitochondrial genes", notes);
    if (!list.genes.empty()) return;
    notes.emplace_back(
        "No mitochondrial gene was found, so no cell is judged by them. If the data have some, name them under "
        "Quality (/filter/mitochondrial_genes).");
}

}  // namespace cellproof
