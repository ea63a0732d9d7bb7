#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/annotation.hpp"
#include "base/text.hpp"
#include "io/earlier_work.hpp"
#include "io/guess.hpp"
#include "io/matrix_source.hpp"
#include "io/stored_file.hpp"
#include "matrix/genes.hpp"

// To add a format, write a `Format` function and a MatrixSource in one file, and list the function in input.cpp.
// Unpacking, sample names, pooling, feature types and labels are then taken care of.

namespace cellproof {

/// What a format knows about one sample without reading its values.
struct SampleContents {
    std::string format;  // For people.
    std::vector<std::string> barcodes;
    Genes features;
    std::vector<std::string> featureTypes;  // Such as "Gene Expression"; empty if all features are genes.
    std::vector<Annotation> annotations;
    bool mayBeAnalysed = false;  // Its maps and clusterings are then brought along, if it is the only sample.
    std::vector<StoredMap> maps;
    std::int64_t entries = 0;
    std::shared_ptr<const MatrixSource> source;
    std::vector<Guess> guesses;  // See `decide`.
    std::vector<std::string> notes;
    std::vector<const StoredFile*> files;  // Those that it is read from, if they are not all of the candidate's.
};

/// A sample that a format has recognised. It is opened only if it is wanted.
struct Candidate {
    /// The folders and file prefix from which the sample gets its name, such as "run/outs/GSM1_pbmc".
    std::string origin;

    /// Later formats are not offered these. Messages call the sample by the first.
    std::vector<const StoredFile*> files;

    std::function<SampleContents(const Choices&, const Task&)> open;
};

/// Finds a format's samples among the files that earlier formats left.
using Format = std::vector<Candidate> (*)(std::span<const StoredFile* const> files);

}  // namespace cellproof
