#include "io/assays.hpp"

#include <algorithm>
#include <cmath>

#include "io/cell_facts.hpp"
#include "io/fault.hpp"
#include "io/limits.hpp"
#include "io/tables/name_patterns.hpp"

namespace cellproof {
namespace {

/// From the likeliest to hold the measured gene expression.
enum class AssayKind { rna, expression, unknown, corrected, derived, antibodies, other };

AssayKind kindOfAssay(const Assay& assay) {
    const std::string& name = assay.name;
    if (lowerCase(name) == "rna") return AssayKind::rna;
    if (hasWord(name, {"hto",          "hash",      "hashtag",     "hashtags",  "hashing",      "cmo",
                       "multiplexing", "atac",      "peaks",       "chromvar",  "motif",        "activity",
                       "prediction",   "predicted", "predictions", "snp",       "ercc",         "spike",
                       "crispr",       "guide",     "gdo",         "unspliced", "ambiguous",    "airr",
                       "tcr",          "bcr",       "vdj",         "control",   "controlprobe", "controlcodeword",
                       "blankcodeword"}))
        return AssayKind::other;
    if (hasWord(name,
                {"adt", "adts", "prot", "protein", "proteins", "antibody", "antibodies", "cite", "citeseq", "abseq"}))
        return AssayKind::antibodies;
    if (hasWord(name, {"integrated", "sketch", "mnn", "magic", "alra", "imputed"})) return AssayKind::derived;
    if (hasWord(name, {"sct"})) return AssayKind::corrected;
    return hasWord(name, {"rna", "gex", "gene", "originalexp", "main"}) ? AssayKind::expression : AssayKind::unknown;
}

class WithAntibodies : public MatrixSource {
public:
    WithAntibodies(std::shared_ptr<const MatrixSource> genes, int firstFeature,
                   std::shared_ptr<const MatrixSource> antibodies, std::vector<int> cellOf)
        : genes_(std::move(genes)),
          firstFeature_(firstFeature),
          antibodies_(std::move(antibodies)),
          cellOf_(std::move(cellOf)) {}

    void read(CountSink& sink, const Task& task) const override {
        genes_->read(sink, task);
        watchValues({.cells = static_cast<int>(cellOf_.size()), .source = antibodies_}, task.quiet(),
                    [&](int cell, int antibody, float value) {
                        if (cellOf_[cell] != unassigned) sink.add(cellOf_[cell], firstFeature_ + antibody, value);
                    });
    }

private:
    std::shared_ptr<const MatrixSource> genes_;
    int firstFeature_;
    std::shared_ptr<const MatrixSource> antibodies_;
    std::vector<int> cellOf_;
};

/// Throws InputError or Fault with the reason why they are of no use.
void addAssayOfAntibodies(const Assay& assay, SampleContents& sample) {
    const SampleContents own = assay.open({});
    if (own.features.count() > limits::antibodies.most) limits::refuse(limits::antibodies, "It");
    const std::vector<int> rows = rowsOfCells(sample.barcodes, own.barcodes);
    if (std::ranges::count(rows, unassigned) > 0) throw InputError("It lacks some of the cells.");
    watchValues({.cells = static_cast<int>(own.barcodes.size()), .source = own.source}, Task(),
                [](int, int, float value) {
                    if (value != std::round(value)) throw InputError("It does not hold counts.");
                });
    addAntibodies(sample, own.features.symbols, own.source, rowsOfCells(own.barcodes, sample.barcodes));
}

}  // namespace

void addAntibodies(SampleContents& sample, const Texts& names, std::shared_ptr<const MatrixSource> source,
                   std::vector<int> cellOf) {
    const int genes = sample.features.count();
    sample.source = std::make_shared<WithAntibodies>(sample.source, genes, std::move(source), std::move(cellOf));
    for (Texts* list : {&sample.features.ids, &sample.features.symbols})
        list->insert(list->end(), names.begin(), names.end());
    sample.featureTypes.resize(genes, "Gene Expression");
    sample.featureTypes.resize(sample.features.count(), "Antibody Capture");
}

SampleContents openAssays(std::vector<Assay> assays, const std::string& fileName, const Choices& choices) {
    std::erase_if(assays, [](const Assay& assay) { return assay.features == 0; });
    if (assays.empty()) {
        throw InputError(fileName + " has no assay with counts or normalised values. Save it again with its counts.");
    }
    std::ranges::stable_sort(assays, {}, [](const Assay& one) { return std::pair(kindOfAssay(one), -one.features); });
    Guess guess{.name = "assay", .title = "Assay to read", .value = assays[0].name};
    Texts findings;
    for (const Assay& assay : assays) {
        guess.options.push_back(assay.name);
        findings.push_back(countOf(assay.features, "feature") + " in “" + assay.name + "”");
    }
    guess.reason = fileName + " has " + listOf(findings) + ".";
    if (kindOfAssay(assays[0]) >= AssayKind::antibodies && !choices.contains(guess.name)) {
        throw InputError(guess.reason +
                         " By their names, that is no gene expression. Open an object with RNA counts, or name an "
                         "assay with --assay.");
    }
    std::vector<Guess> made;
    const std::string name =
        assays.size() > 1 || choices.contains(guess.name) ? decide(guess, choices, made) : guess.value;
    SampleContents sample = std::ranges::find(assays, name, &Assay::name)->open(choices);
    sample.guesses.insert(sample.guesses.begin(), made.begin(), made.end());
    for (const Assay& assay : assays) {
        if (assay.name == name || kindOfAssay(assay) != AssayKind::antibodies) continue;
        if (std::ranges::count(sample.featureTypes, "Antibody Capture") > 0) break;
        const std::string start = "The assay “" + assay.name + "” of " + fileName + " is not read as antibodies";
        try {
            addAssayOfAntibodies(assay, sample);
        } catch (const InputError& refusal) {
            sample.notes.push_back(start + ". " + refusal.what());
        } catch (const Fault& fault) {
            sample.notes.push_back(start + ", because " + fault.what() + ".");
        }
    }
    return sample;
}

}  // namespace cellproof
