#pragma once

#include <mutex>

#include "io/input.hpp"
#include "markers/gene_dictionary.hpp"
#include "matrix/gene_index.hpp"
#include "model/json.hpp"

namespace cellproof {

/// A label table or sample sheet that was given after the matrices.
struct AddedTable {
    InputFile file;
    bool isSheet = false;
};

/// What a feature keeps of a further input, such as a reference. The plan names it by its digest, and so the freeze
/// covers it. It is saved with the work, and is no part of a shared page.
struct Attachment {
    int serial = 0;
    std::shared_ptr<const Json> record;
};

/// All that was opened, labels included. Features see it only through study/views.hpp and the seal.
struct Input {
    std::string name;  // For messages and titles.
    bool simulated = false;
    Survey survey;
    // What it takes to survey the files again.
    std::vector<InputFile> files;
    std::vector<AddedTable> tables;
    Choices choices;

    /// Each is made when it is first needed, and shared by the copies of this input.
    struct GeneLookups {
        std::once_flag indexed, matched;
        std::optional<GeneIndex> index;
        GeneDictionary::Match match;
    };
    std::shared_ptr<GeneLookups> lookups = std::make_shared<GeneLookups>();
};

}  // namespace cellproof
