#pragma once

#include <string>

#include "io/format.hpp"
#include "io/input.hpp"
#include "io/sample_names.hpp"
#include "io/value_kind.hpp"

namespace cellproof {

/// What a sample's rows are. Samples of one reference share it, since it takes more memory than a few hundred cells.
struct FeatureTable {
    Genes features;
    std::vector<std::string> types;
    Genes genes;
};

/// One sample, as it is known before the samples are pooled.
struct OpenedSample {
    std::string file;  // For messages.
    SampleOrigin origin;
    SampleContents contents;  // `findGenes` moves its features to `table`.
    std::shared_ptr<const FeatureTable> table;
    SampleSurvey survey;  // Its `geneOfFeature` points into `genes` until they are joined with the other samples'.
    ValueEvidence values;

    const Genes& genes() const { return table->genes; }
};

}  // namespace cellproof
