#include "base/sha256.hpp"
#include "features/reference/reference.hpp"
#include "prep/spike_ins.hpp"
#include "study/knowledge.hpp"

namespace cellproof {
namespace {

constexpr int fewestSharedGenes = 20;
constexpr int fewestGenesOfFingerprint = 30;

void transferReference(auto fields, auto& reference) {
    fields.value("name", reference.name);
    fields.value("column", reference.column);
    fields.value("cells", reference.cells);
    fields.value("labels", reference.labels);
    fields.value("genes", reference.genes);
    const int genes = reference.genes.count();
    fields.require("genes", genes > 0 && genes == std::ssize(reference.genes.symbols));
    auto& [labelOf, shares, meanLogs] = reference.profiles;
    fields.places("label_of", labelOf, static_cast<int>(reference.labels.size()));
    fields.require("label_of", labelOf.size() > 1);
    fields.points("shares", shares, static_cast<int>(labelOf.size()), genes);
    fields.points("mean_logs", meanLogs, static_cast<int>(labelOf.size()), genes);
    fields.numbers("fingerprints", reference.fingerprints, anySize);
}

}  // namespace

std::string Reference::digest() const {
    Sha256 hash;
    for (const Texts* texts : {&labels, &genes.ids, &genes.symbols}) {
        for (const std::string& text : *texts) hash.addText(text);
    }
    for (int row = 0; row < profiles.count(); ++row) {
        hash.addValues<float>({profiles.shares.row(row), genes.ids.size()});
        hash.addValues<float>({profiles.meanLogs.row(row), genes.ids.size()});
    }
    return hash.addValues<int>(profiles.labelOf).hex();
}

Json Reference::record(const Study& study) const {
    Json record;
    transferReference(FieldWriter(study, record), *this);
    return record;
}

Reference Reference::from(FieldReader record) {
    Reference reference;
    transferReference(std::move(record), reference);
    return reference;
}

SharedGenes shareGenes(const Reference& reference, const Source& study) {
    const Genes& genes = reference.genes;
    const GeneDictionary::Match theirs = geneDictionary().match(genes);
    const GeneDictionary::Match& ours = study.inDictionary();
    // The first gene of the study that has an entry stands for all that have it.
    std::unordered_map<int, int> geneOfEntry;
    std::vector<int> standIn(study.genes().count());
    for (int gene = 0; gene < std::ssize(standIn); ++gene) {
        const bool isKnown = theirs.species && ours.species && ours.entryOf[gene] != GeneDictionary::unknown;
        standIn[gene] = isKnown ? geneOfEntry.try_emplace(ours.entryOf[gene], gene).first->second : gene;
    }
    const std::vector<int> spikeIns = findSpikeIns(genes);
    SharedGenes shared{.ofReference = std::vector<int>(genes.count(), unassigned)};
    std::vector<int> columnOf(standIn.size(), unassigned);
    for (int gene = 0; gene < genes.count(); ++gene) {
        const auto known = geneOfEntry.find(theirs.entryOf[gene]);
        std::optional<int> own = known != geneOfEntry.end() ? known->second : study.index().find(genes.symbols[gene]);
        if (!own) own = study.index().find(genes.ids[gene]);
        if (!own || std::ranges::binary_search(spikeIns, gene)) continue;
        int& column = columnOf[standIn[*own]];
        if (column == unassigned) column = shared.count++;
        shared.ofReference[gene] = column;
    }
    shared.ofStudy = selectFrom(columnOf, standIn);
    if (shared.count >= fewestSharedGenes) return shared;
    throw InputError(reference.name + " shares " + countOf(shared.count, "gene") + " with these cells, too few for a " +
                     "reference. It has names such as " + inQuotes(genes.symbols.back()) + ", and they have " +
                     inQuotes(study.genes().symbols.back()) + ". Use one that names its genes as they do.");
}

std::vector<double> fingerprintsOf(const CountMatrix& counts, std::span<const int> columnOf) {
    std::vector<double> fingerprints;
    std::vector<int> lastCellWith(std::ranges::max(columnOf) + 1, unassigned);
    for (int cell = 0; cell < counts.cells(); ++cell) {
        std::uint64_t hash = 0;
        int genes = 0;
        counts.forEachEntry(cell, [&](int gene, float) {
            if (columnOf[gene] == unassigned || std::exchange(lastCellWith[columnOf[gene]], cell) == cell) return;
            hash += mixBits(columnOf[gene] + 1);
            ++genes;
        });
        // With very few genes, or very few missing, two cells can be equal by chance.
        if (std::min(genes, static_cast<int>(lastCellWith.size()) - genes) >= fewestGenesOfFingerprint)
            fingerprints.push_back(static_cast<double>(hash >> 11));
    }
    std::ranges::sort(fingerprints);
    return fingerprints;
}

}  // namespace cellproof
