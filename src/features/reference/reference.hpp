#pragma once

#include "markers/label_transfer.hpp"
#include "study/feature.hpp"

namespace cellproof {

struct ReferenceChoice {
    static constexpr auto place = "/names";
    Setting<std::optional<std::string>> reference{
        {},
        "Reference",
        "The digest of the labelled cells that these are named after. Adding a reference sets it.",
        {.empty = "None", .personal = true}};
};

/// What is kept of a labelled input, as an attachment of the study.
struct Reference {
    std::string name, column;  // Only for its owner's eyes, and no part of the digest.
    int cells = 0;             // Those with a label.
    Texts labels;
    Genes genes;
    LabelProfiles profiles;
    std::vector<double> fingerprints;  // Of the cells behind the profiles, ascending. They depend on the study's genes.

    std::string digest() const;
    Json record(const Study& study) const;
    /// Throws InputError if the record is damaged.
    static Reference from(FieldReader record);
};

/// A column for each gene that both have. Other genes are `unassigned`.
struct SharedGenes {
    int count = 0;
    std::vector<int> ofReference, ofStudy;
};

/// Joins orthologues of human and mouse, and other genes by name. Throws InputError if they are too few.
SharedGenes shareGenes(const Reference& reference, const Source& study);

/// For each cell that has enough of the shared genes, a hash of which it has. Normalising does not change it.
std::vector<double> fingerprintsOf(const CountMatrix& counts, std::span<const int> columnOf);

/// The command `add_reference`.
void addReferenceFiles(Study& study, const Json& command, const Task& task);

/// Each kept cell's label.
struct ReferenceLabels : StageResult {
    Texts labels;
    TransferredLabels cells;
    int referenceCells = 0, sharedGenes = 0;
};

}  // namespace cellproof
