#include "prep/mitochondrial_genes.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "matrix/gene_spelling.hpp"

namespace cellproof {
namespace {

using NamePair = std::pair<std::string_view, std::string_view>;

constexpr auto mitochondrialProducts = std::to_array<std::string_view>(
    {"nd1", "nd2", "nd3", "nd4", "nd4l", "nd5", "nd6", "co1", "co2", "co3", "atp6", "atp8", "cyb", "rnr1", "rnr2"});

constexpr auto productSynonyms = std::to_array<NamePair>({{"cox1", "co1"},
                                                          {"cox2", "co2"},
                                                          {"cox3", "co3"},
                                                          {"coi", "co1"},
                                                          {"coii", "co2"},
                                                          {"coiii", "co3"},
                                                          {"cytb", "cyb"},
                                                          {"cob", "cyb"},
                                                          {"atpase6", "atp6"},
                                                          {"atpase8", "atp8"},
                                                          {"nad1", "nd1"},
                                                          {"nad2", "nd2"},
                                                          {"nad3", "nd3"},
                                                          {"nad4", "nd4"},
                                                          {"nad4l", "nd4l"},
                                                          {"nad5", "nd5"},
                                                          {"nad6", "nd6"}});

constexpr auto wormAndChromosomeNames =
    std::to_array<std::string_view>({"atp.6", "ctb.1", "ctc.1", "ctc.2", "ctc.3", "ndfl.4", "chrm", "chrmt"});

/// First and last ids, of genes that were numbered together. They add the RNAs to the proteins of `knownSymbolOf`.
constexpr auto mitochondrialIdRuns = std::to_array<NamePair>({
    {"ensg00000209082", "ensg00000209082"},
    {"ensg00000210049", "ensg00000210176"},
    {"ensg00000210184", "ensg00000210196"},
    {"ensg00000211459", "ensg00000211459"},
    {"ensmusg00000064336", "ensmusg00000064372"},
    {"wbgene00000829", "wbgene00000829"},
    {"wbgene00010957", "wbgene00010967"},
    {"fbgn0013672", "fbgn0013710"},
    {"fbgn0262952", "fbgn0262952"},
    {"atmg00000", "atmg99999"},  // Arabidopsis
    {"q0010", "q0297"},          // Budding yeast
});

/// "co1" for "cox1". Empty for a name that no mitochondrial product has.
std::string_view productCalled(std::string_view name) {
    const auto synonym = std::ranges::find(productSynonyms, name, &NamePair::first);
    if (synonym != productSynonyms.end()) return synonym->second;
    const auto product = std::ranges::find(mitochondrialProducts, name);
    return product != mitochondrialProducts.end() ? *product : "";
}

/// NCBI's TRNF and TRNL1, but not the nuclear TRNP1 and TRNT1.
bool isBareTransferRna(std::string_view name) {
    if (!name.starts_with("trn")) return false;
    return name.size() == 4 || name == "trnl1" || name == "trnl2" || name == "trns1" || name == "trns2";
}

/// Of the references whose mitochondrial ids are all known, and of a named chromosome.
bool tellsTheGenome(std::string_view part) {
    const bool arabidopsis = part.size() == 9 && part.starts_with("at") && part[3] == 'g';
    return arabidopsis || part.starts_with("ensg0") || part.starts_with("ensmusg0") || part.starts_with("chr");
}

/// What one gene's names say.
struct GenomeEvidence {
    bool marked = false;  // By a prefix, an id or the chromosome.
    bool placed = false;  // Its id or chromosome would have marked it.
    bool transferRna = false;
    std::string_view product;

    void read(const std::string& part) {
        const std::string name = withDots(part);
        const std::string_view known = knownSymbolOf(part);
        // MT-2A and mt.L are metallothioneins.
        const bool prefixed = name.starts_with("mt.") && name.size() > 4 && name[3] >= 'a';
        const std::string_view joined = name.starts_with("mt") ? productCalled(name.substr(prefixed ? 3 : 2)) : "";
        const auto holdsName = [&](const NamePair& run) {
            return name.size() == run.first.size() && name >= run.first && name <= run.second;
        };
        marked = marked || prefixed || !joined.empty() || known.starts_with("MT-") || name.starts_with("mtce.") ||
                 name.starts_with("nduo.") || std::ranges::count(wormAndChromosomeNames, name) > 0 ||
                 std::ranges::any_of(mitochondrialIdRuns, holdsName);
        placed = placed || tellsTheGenome(name);
        transferRna = transferRna || isBareTransferRna(name);
        if (product.empty()) product = joined.empty() ? productCalled(name) : joined;
    }
};

}  // namespace

std::vector<int> findMitochondrialGenes(const Genes& genes) {
    std::vector<GenomeEvidence> evidence(genes.count());
    std::set<std::string_view> marked, bare;
    for (int gene = 0; gene < genes.count(); ++gene) {
        GenomeEvidence& own = evidence[gene];
        for (const std::string& name : {genes.symbols[gene], genes.ids[gene]}) {
            for (const std::string& part : partsOfGeneName(name)) own.read(part);
        }
        if (!own.product.empty() && (own.marked || !own.placed)) (own.marked ? marked : bare).insert(own.product);
    }

    // Nuclear genes have gone by COX1, COX2, CYTB, COB and RNR1 too. So a bare name counts only if no marked gene is
    // that product, and if the table has a bare name that is nothing but mitochondrial.
    std::erase_if(bare, [&](std::string_view product) { return marked.contains(product); });
    const bool namesBare = std::ranges::any_of(bare, [](std::string_view product) {
        return product.starts_with("nd") || product.starts_with("atp") || product == "co3";
    });
    // Only the RNAs of NCBI's animals come with transfer RNAs. RNR1 in yeast and plants is an enzyme.
    const bool namesRnas = namesBare && std::ranges::any_of(evidence, &GenomeEvidence::transferRna);

    std::vector<int> found;
    for (int gene = 0; gene < genes.count(); ++gene) {
        const GenomeEvidence& own = evidence[gene];
        const bool isBare = own.transferRna || bare.contains(own.product);
        const bool isRna = own.transferRna || own.product.starts_with("rnr");
        if (own.marked || (isBare && !own.placed && (isRna ? namesRnas : namesBare))) found.push_back(gene);
    }
    return found;
}

}  // namespace cellproof
